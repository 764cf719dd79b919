"""Tables, diagrams and exports, shared by all front ends."""
