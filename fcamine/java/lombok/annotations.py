"""The names of Lombok's annotations, and the access levels among their options."""

from fcamine.java.syntax.annotations import LibraryNames, Options

_NAMES_BY_PACKAGE = {
    "lombok": "AllArgsConstructor Builder Cleanup CustomLog Data Delegate EqualsAndHashCode "
    "Generated Getter Locked NoArgsConstructor NonNull RequiredArgsConstructor Setter Singular "
    "SneakyThrows Synchronized ToString Value With val var",
    "lombok.experimental": "Accessors Delegate ExtensionMethod FieldDefaults FieldNameConstants "
    "Helper NonFinal PackagePrivate StandardException SuperBuilder Tolerate UtilityClass WithBy "
    "Wither var",
    "lombok.Builder": "Default",
    "lombok.extern.apachecommons": "CommonsLog",
    "lombok.extern.flogger": "Flogger",
    "lombok.extern.java": "Log",
    "lombok.extern.jbosslog": "JBossLog",
    "lombok.extern.log4j": "Log4j Log4j2",
    "lombok.extern.slf4j": "Slf4j XSlf4j",
}
_ACCESS = {"PUBLIC": "public", "PROTECTED": "protected", "PRIVATE": "private", "NONE": None}


class LombokNames(LibraryNames):
    PREFIX = "lombok."
    NAMES_BY_PACKAGE = _NAMES_BY_PACKAGE


def access_level(options: Options, name: str, default: str = "PUBLIC") -> str | None:
    """The modifier for an `AccessLevel`: empty for the package, and None for no member."""
    return _ACCESS.get(options.get(name, default).rpartition(".")[2].strip(), "")
