import pytest

import fcamine

FILES = {
    "src/main/java/a/Job.java": """package a;
public class Job {
    static class Step {
        int size;
    }
    void run() {
        new b.Job().go();
    }
}
class Extra {}
""",
    "src/main/java/b/Job.java": "package b; public class Job { public void go() {} }",
    "src/main/java/b/Pair.java": "package b; class Left {} class Right {}",
    "src/test/java/a/JobTest.java": "package a; class JobTest {}",
    "src/main/scala/a/Log.scala": "package a\nclass Log",
}


@pytest.fixture
def project(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return fcamine.load(tmp_path)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("src/main/java/a/Job.java", "a.Job"),
        ("b/Job.java", "b.Job"),
        (r".\java\b\Job.java", "b.Job"),
        ("a/Job.java:1", "a.Job"),
        ("a/Job.java:3", "a.Job.Step"),
        ("a/Job.java:4:13", "a.Job.Step"),
        ("a/Job.java:7", "a.Job"),
        ("a/Job.java:10", "a.Extra"),
        ("b.Job.java", "b.Job"),
    ],
)
def test_a_path_names_a_class(project, typed, name):
    assert project.resolve(typed) == name


def test_a_path_may_be_absolute_or_start_in_the_current_folder(project, tmp_path, monkeypatch):
    assert project.resolve(str(tmp_path / "src/main/java/b/Job.java")) == "b.Job"
    for here, other in "ab", "ba":
        monkeypatch.chdir(tmp_path / "src/main/java" / here)
        assert project.resolve(f"../{other}/Job.java") == f"{other}.Job"
        assert project.resolve("Job.java") == project.recipe("Job.java").asked == f"{here}.Job"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Job.java", "ambiguous.*\n  a.Job\n  b.Job$"),
        ("Pair.java", "ambiguous.*\n  b.Left\n  b.Right$"),
        ("c/Job.java", "is in c/Job.java; the nearest are:\n  src/main/java/a/Job.java"),
        ("a/JobTest.java:1", "JobTest.java was left out as test source"),
        ("a/Log.scala", "Log.scala is Scala"),
    ],
)
def test_a_path_that_names_no_one_class_says_why(project, typed, message):
    with pytest.raises(fcamine.UsageError, match=message):
        project.resolve(typed)


def test_the_other_types_of_a_file_do_not_answer_for_a_hidden_one(project):
    rest = project.without("a/Job.java")
    assert (rest.resolve("Job"), rest.resolve("a/Job.java:3")) == ("b.Job", "a.Job.Step")
    with pytest.raises(fcamine.UsageError, match="is hidden"):
        rest.resolve("a/Job.java")


def test_an_absolute_path_is_no_route(project, tmp_path):
    file = tmp_path / "src/main/java/a/Job.java"
    assert project.trace(f"{file}:6#run", "b/Job.java") == project.trace("a.Job#run", "b.Job")
    assert project.trace(f"{file}:6").calls


def test_facts_without_files_go_by_the_package(facts_file):
    project = fcamine.load(facts_file(**{"a.Job": "class", "b.Job": "class"}))
    assert project.resolve("src/main/java/b/Job.java:3") == "b.Job"
