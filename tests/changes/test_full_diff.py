import shutil

import msgspec

import fcamine


def test_nothing_changes_between_equal_versions(kiln):
    changes = fcamine.diff(kiln, kiln)
    parts = [part for name, part in msgspec.to_builtins(changes).items() if name != "height"]
    assert not any(any(part.values()) if isinstance(part, dict) else part for part in parts)


def test_a_removed_design_goes_with_its_structures(kiln, example, tmp_path):
    copy = shutil.copytree(example, tmp_path / "kiln")
    (copy / "kiln" / "core" / "TaskGroup.java").unlink()
    changes = fcamine.diff(kiln, fcamine.load(copy))
    assert changes.classes_went == ("kiln.core.TaskGroup",)
    assert [candidate.pattern for candidate in changes.patterns_went] == ["Composite"]
    assert "3a12s1232" in [structure.id for structure in changes.structures_went]
    assert not changes.structures_came
    [shift] = [shift for shift in changes.prominence if shift.name == "kiln.core.TaskGroup"]
    assert shift.old > shift.new == 0


def test_a_structure_that_lives_on_inside_a_richer_one_has_not_gone(facts_file):
    old = fcamine.load(facts_file("A has B", name="old.tsv"))
    new = fcamine.load(facts_file("A has B", "A specializes B", name="new.tsv"))
    changes = fcamine.diff(old, new, order=2)
    assert [structure.id for structure in changes.structures_came] == ["2h12s12"]
    assert changes.structures_went == ()
    assert changes.patterns_came is None


def test_clusters_grow_split_and_merge(facts_file):
    def version(name, **users):
        facts = [f"{user} calls {used}" for used, group in users.items() for user in group]
        return fcamine.load(facts_file(*facts, name=name))

    old = version("old.tsv", U1="AB", U2="CDEF", U3="GH", U4="IJ", U5="KL")
    new = version("new.tsv", U1="ABX", U2="CD", V2="EF", U3="GHIJ", U5="KL")
    changes = {change.change: change for change in fcamine.diff(old, new).clusters}
    assert changes.keys() == {"grew", "split", "merged"}
    assert changes["grew"].joined == ("X",)
