"""From the options that a command was given, and those that the store remembers, to the ones that it uses."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgbuild.core.errors import KgbuildError
from kgbuild.store.codes import CodeEntry, add_codes
from kgbuild.store.options import Options, flag
from kgbuild.store.store import NO_GRAPH, Store
from kgbuild.store.view import View

if TYPE_CHECKING:
    from kgbuild.extraction.pipeline import Pipeline

_FOR_INFERENCE = ("pipeline", "model", "terms")
_TABLES = {"aliases", "codes"}


@dataclass(frozen=True)
class Request:
    """What the command line said."""

    options: Options = field(default_factory=Options)
    forget: Collection[str] = ()
    """Names of options."""
    graph: str | None = None
    encoding: str | None = None
    """Of the alias and code tables and the term list, where it is in doubt."""


class Choices:
    """Nothing is remembered before `save`, so a command that is refused leaves the store as it was."""

    def __init__(self, request: Request, folder: Path, store: Store | None) -> None:
        def stored(key: str, default: Any) -> Any:
            return store.metadata.get(key, default) if store else default

        given = request.options.given()
        self._request, self._folder = request, folder
        self._last_view = store.view() if store and stored("view", None) else None
        before = Options.loaded(stored("options", {}), folder).without(request.forget)
        self.remembered = before.without(given)
        """Those that the command line left as they were."""
        self._chosen = request.options.over(self.remembered)
        self._defaults = Options.loaded(stored("default_options", {}), folder)
        # A store of format 1 was built with these, but does not say from which files.
        self._unrecorded = set(stored("unrecorded_options", [])) - {*given, *request.forget}
        self._encoding = None if "encoding" in request.forget else stored("table_encoding", None)
        if request.encoding and (given.keys() & {*_TABLES, "terms"} or not self._encoding):
            self._encoding = request.encoding
        self._meanings = self._last_view.own_meanings if self._last_view else {}
        self._new_codes: list[CodeEntry] | None = None
        for name in given.keys() & before.given().keys() & _TABLES:
            from kgbuild.runs.name_tables import still_in_use

            if kept := still_in_use(name, given[name], getattr(before, name), self._encoding):
                self.remembered = self.remembered.having(name, kept)
                self._chosen = self._chosen.having(name, [*kept, *given[name]])

    @property
    def in_effect(self) -> Options:
        return self._chosen.over(self._defaults)

    def pipeline(self) -> "Pipeline":
        """Its model's threshold and its alias table become the defaults."""
        from kgbuild.extraction.pipeline import load_pipeline

        self._require_files(_FOR_INFERENCE)
        chosen = self._chosen
        model = str(chosen.model) if chosen.model else None
        pipeline = load_pipeline(str(chosen.pipeline or "medical"), model, chosen.terms, encoding=self._encoding)
        self._meanings = pipeline.narrowed_schema.own_meanings.declared()
        aliases = [pipeline.aliases] if pipeline.aliases else None
        self._defaults = Options(min_score=pipeline.manifest.thresholds.graph, aliases=aliases)
        self._unrecorded -= {name for name in ("terms", "aliases") if getattr(pipeline, name)}
        for name in _FOR_INFERENCE:
            if name in self._unrecorded:
                raise KgbuildError(
                    f"An older kgbuild built this store with --{name}, and did not record the file. "
                    f"Give --{name} once more, or go on without it with --forget {name}."
                )
        return pipeline

    def view(self, default_name: str | None = None) -> View:
        """Only a run, which can start a graph, has a `default_name`."""
        if self._last_view is None and default_name is None:
            raise KgbuildError(NO_GRAPH)
        self._require_files(self.remembered.without(_FOR_INFERENCE).given())
        last, options = self._last_view or View(default_name or "", 0), self.in_effect
        name = last.name if self._request.graph is None else self._request.graph
        view = View(
            name, last.min_score, last.aliases if "aliases" in self._unrecorded else {}, own_meanings=self._meanings
        )
        if options.aliases:
            view = self._with_aliases(view, options.aliases)
        if options.codes:
            from kgbuild.runs.name_tables import codes_digest, read_codes

            view = replace(view, codes=codes_digest(options.codes, self._encoding))
            if view.codes != last.codes:
                self._new_codes = read_codes(options.codes, self._encoding)
        return view.at(options.min_score)

    def _with_aliases(self, view: View, paths: list[Path]) -> View:
        from kgbuild.runs.name_tables import is_ticked
        from kgbuild.user_tables.aliases import read_aliases

        if self._defaults.aliases and all(is_ticked("aliases", path, self._encoding) for path in paths):
            paths = [*self._defaults.aliases, *paths]
        names, distinct = read_aliases(paths, self._encoding)
        return replace(view, aliases=names, distinct=distinct)

    def save(self, store: Store, view: View) -> None:
        if self._new_codes is not None:
            # The last ones stay for now, in case the command fails and is undone.
            add_codes(store, view.codes, self._new_codes, kept=[self._last_view.codes] if self._last_view else [])
        store.metadata.update(
            options=self._chosen.saved(self._folder),
            default_options=self._defaults.saved(self._folder),
            unrecorded_options=sorted(self._unrecorded),
            table_encoding=self._encoding,
            view=asdict(view),
        )

    def _require_files(self, names: Collection[str]) -> None:
        for name, value in self.remembered.given().items():
            for item in (value if isinstance(value, list) else [value]) if name in names else []:
                if not (item.exists() if isinstance(item, Path) else _is_available(name, item)):
                    raise KgbuildError(
                        f"The store remembers --{flag(name)} {item}, which "
                        f"{'is gone' if isinstance(item, Path) else 'no longer comes with kgbuild'}. "
                        f"Give another with --{flag(name)}, or go back to the default with --forget {flag(name)}."
                    )


def bundled_or_path(option: str, name: str | None) -> str | Path | None:
    """The value of --model or --pipeline. What is neither stays a name, and is refused as one."""
    if name is None or _is_available(option, name) or not Path(name).expanduser().exists():
        return name
    path = Path(name).expanduser()
    return path.resolve() if path.name in ("", "..") else path


def _is_available(option: str, name: str) -> bool:
    if option not in ("model", "pipeline"):
        return True
    from kgbuild.core.settings import bundled_yaml
    from kgbuild.model.manifest import bundled_models

    return name in (bundled_models() if option == "model" else bundled_yaml("pipelines"))
