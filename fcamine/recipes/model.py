"""The values that recipes are made of. Each `members` counts those of which the entry is true."""

from typing import Literal

from msgspec import Struct

from fcamine.facts.model import Note
from fcamine.families.index import MIN_MEMBERS
from fcamine.families.traits import FamilyKind

CompanionKind = Literal["class", "shared", "constant", "method", "module", "file", "test", "doc"]


def is_usual(members: int, size: int) -> bool:
    """Whether something that is true of `members` of a family of `size` counts as a convention.

    >>> is_usual(5, 10), is_usual(4, 10), is_usual(1, 2)
    (True, False, False)
    """
    return 2 * members >= size and members > 1


def is_most(members: int, size: int) -> bool:
    """Whether they are over half of a family, and enough to be a family themselves."""
    return members >= MIN_MEMBERS and 2 * members > size


def is_sizeable(classes: int, size: int) -> bool:
    """Whether so many classes are a large enough part of a family to speak for it."""
    return classes >= MIN_MEMBERS and 3 * classes >= size


class Site(Struct, frozen=True, gc=False):
    """A file that names members of a family.

    >>> import fcamine
    >>> site = fcamine.load("docs/shop").recipe("Handler").register[0]
    >>> site.members, site.advised
    (5, True)
    """

    file: str
    """Empty if the facts come from a three-column file."""
    line: int
    """Where its list of members starts or, if it is advised, the example's entry; 0 if unknown."""
    members: int
    type: str | None = None
    """The top-level class, if the file is Java source of the project."""
    advised: bool = False
    """Whether a new member belongs here, as it does if most members or direct subtypes are."""
    direct: int = 0
    """How many of the family's direct subtypes it names."""
    parts: int = 1
    """Above 1 where the advice rests on so many files of this name, such as one in each module."""
    together: int = 0
    """How many members those files name between them; 0 for a file that stands alone."""
    spelling: str = ""
    """If it is short names that are counted, the name around them, as in `task-*`."""
    like: str = ""
    """The name at `line`, if it is a short one such as `task-dataquality`, or not the example's."""
    native_image: bool = False
    """Whether it only matters to a native image, as GraalVM's `reflect-config.json` does."""
    other_lines: tuple[int, ...] = ()
    """The other places where it names the example among other members, such as further tables."""
    alternative: bool = False
    """Whether it is one of two advised files that share no member, so that either will do."""

    @property
    def is_service_file(self) -> bool:
        """Whether `ServiceLoader` reads it."""
        return "META-INF/services/" in self.file


class Habit(Struct, frozen=True, gc=False):
    """An annotation, supertype, nested type, name or package that most members share.

    >>> import fcamine
    >>> naming = fcamine.load("docs/shop").recipe("Handler").naming
    >>> naming.name, naming.members
    ('*Handler', 6)
    """

    name: str
    """Qualified for a type or a package. A `*` stands for the part that differs."""
    members: int
    file: str = ""
    """With `line`, where to see it: in the example if that has it, and else in another member."""
    line: int = 0
    direct: int = 0
    """How many of the classes that `Recipe.direct` counts have it; 0 for a name or a package."""
    supertype: str | None = None
    """What all the counted nested types extend or implement."""


class UsualMethod(Struct, frozen=True, gc=False):
    """A method that most of the direct members of a family write.

    >>> import fcamine
    >>> method = fcamine.load("docs/shop").recipe("Handler").methods[0]
    >>> method.overrides, method.members
    (True, 6)
    """

    name: str
    overrides: bool
    """Whether it overrides a method of a supertype, or only has the same name in each class."""
    members: int
    direct: int
    """How many of the classes that `Recipe.direct` counts declare it."""
    overloads: int
    """Each of the counted classes has at least so many methods of this name."""
    parameters: tuple[str, ...]
    """Those of the overridden method, or else those of the declaration at `file` and `line`."""
    static: bool
    annotations: tuple[str, ...]
    """Those that it has in most of the classes that declare it."""
    file: str
    line: int
    parameters_vary: bool = False
    """Whether some of the counted classes have other parameters."""
    annotated: tuple[Habit, ...] = ()
    """The `annotations`, each with the number of classes that put it on this method."""
    abstract: bool = False
    """Whether it has no body to inherit, so that it must be written. Unknown for a library's."""
    supertype: str | None = None
    """The type that declares it, if the counted classes do not have that through their family."""


class BaseType(Struct, frozen=True, gc=False):
    """The subtype of a family's supertype that a new member usually starts from."""

    name: str
    members: int
    """How many members are its subtypes. Its `methods` count among these."""
    direct: int
    """As `Recipe.direct`, for this type."""
    methods: tuple[UsualMethod, ...]
    """What its subtypes write, in place of `Recipe.methods`."""


class Companion(Struct, frozen=True, gc=False):
    """Something that most members each have one of, outside their own file.

    >>> import fcamine
    >>> sorted(c.label for c in fcamine.load("docs/shop").recipe("Handler").companions)
    ['*Receipt', '*Request']
    """

    label: str
    """Such as `*Response`, where the `*` is the part of a member's name that differs. Modules
    need not all be named alike, and have the commonest such pattern."""
    members: int
    kind: CompanionKind
    """A `shared` class is one that members hold or create, and that several may have in common."""
    example: str
    """The companion of one member: a qualified class, or the name of something else."""
    file: str
    line: int
    supertype: str | None = None
    """What all of these classes extend or implement, at any distance. It has its own recipe."""
    site: Site | None = None
    """The first of `register`."""
    owner: str | None = None
    """The class that declares the constants or methods."""
    member: str = ""
    """The member whose companion `example` is."""
    size: int = 0
    """How many different companions there are, which `register` and `annotations` count."""
    register: tuple[Site, ...] = ()
    """The files of any kind that name most of these classes, or that list these modules."""
    annotations: tuple[Habit, ...] = ()
    """Those that most of these classes bear."""
    holds: str = ""
    """For a module that is not the member's own, the label of the companion that lies in it."""


class Deviation(Struct, frozen=True, order=True, gc=False):
    """A member that lacks what nearly all others of its family have.

    >>> import fcamine
    >>> exception = fcamine.load("docs/shop").exceptions()[0]
    >>> exception.kind, exception.members, exception.size
    ('unregistered', 5, 6)
    """

    member: str
    kind: Literal["unregistered", "unannotated"]
    expected: str
    """The file that does not name it, or the annotation that it lacks. A three-column facts file
    knows no files, so a class stands for its file."""
    family: str
    members: int
    """How many members are named in that file, or bear that annotation."""
    size: int
    file: str
    """With `line`, where the member is declared."""
    line: int
    expected_line: int = 0
    """Where `expected` names the other members, if it is a file."""
    lost: bool = False
    """In a diff, whether the member conformed in the old version. The counts are that version's."""
    folder: str = ""
    """In a diff, the folder whose members are counted, if the registry speaks for no others."""
    subfamily: str = ""
    """In a diff, what the counted members share, as `*Codec` or `@Entity`, if not all count."""


class ClassFamily(Struct, frozen=True, gc=False):
    """The classes that have one supertype, or bear one annotation.

    >>> import fcamine
    >>> family = fcamine.load("docs/shop").families()[0]
    >>> family.kind, family.size, family.naming
    ('supertype', 6, '*Handler')
    """

    name: str
    """The supertype or annotation, of the project or of a library."""
    kind: FamilyKind
    size: int
    naming: str | None = None
    """The rule that most members' names follow, if there is one."""
    site: Site | None = None
    """The first Java file that a recipe would advise, if there is one."""


class Recipe(Struct, frozen=True, kw_only=True):
    """How to add one more member to a family. All lists are best first.

    >>> import fcamine
    >>> recipe = fcamine.load("docs/shop").recipe("RefundHandler")
    >>> recipe.size, len(recipe.exceptions) > 0
    (6, True)
    """

    asked: str
    """The qualified name of what was asked for: the family, or one of its members."""
    family: str | None = None
    """None for a class that has no family. All lists but `similar` are then empty."""
    kind: FamilyKind | None = None
    size: int = 0
    members: tuple[str, ...] = ()
    direct: int = 0
    """The number of direct subtypes, abstract or not, which show what a new one must write. For
    an annotation, or where there are fewer than three, all members take their place."""
    example: str | None = None
    """A small, typical member to copy."""
    naming: Habit | None = None
    package: Habit | None = None
    base: BaseType | None = None
    """What the example extends, if that is not the family's own supertype."""
    methods: tuple[UsualMethod, ...] = ()
    """What a direct subtype writes."""
    annotations: tuple[Habit, ...] = ()
    inner_annotation: Habit | None = None
    """The family's own annotation, if most members have it on a method or field."""
    supertypes: tuple[Habit, ...] = ()
    nested: tuple[Habit, ...] = ()
    companions: tuple[Companion, ...] = ()
    register: tuple[Site, ...] = ()
    """Every file that names a member or lists short names, apart from `tests` and `docs`."""
    tests: tuple[Site, ...] = ()
    docs: tuple[Site, ...] = ()
    """Manuals and changelogs."""
    exceptions: tuple[Deviation, ...] = ()
    subfamilies: tuple[ClassFamily, ...] = ()
    other_families: tuple[ClassFamily, ...] = ()
    """If a member was asked for, the families that it also belongs to."""
    similar: tuple[str, ...] = ()
    """For a class with no family, the components that use the same things."""
    unread: tuple[Note, ...] = ()
    """The files past a size limit that could have been in `register`."""
    needs_source: tuple[str, ...] = ()
    """What a facts file could not tell: some of `methods`, `annotations`, `library supertypes`,
    `names in strings` and `other files`."""
