"""The terminal report: the worst finding first, its chain and its remedy, then the totals."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from msgspec import Struct
from rich.console import Console
from rich.text import Text

from firsthand.findings import Report
from firsthand.reports import chains
from firsthand.reports.chains import INDENT, plain
from firsthand.reports.story import Story, count, doubts, stories, undecided_halts
from firsthand.reports.tally import Tally

FINDINGS_SHOWN = 5
REASONS_SHOWN = 3
AGENTS_SHOWN = 5
PIPED_WIDTH = 120


class _Entry(Struct):
    """A finding, standing for all that are the same in other runs."""

    story: Story
    place: str
    times: int = 1


class _Doubt(Struct):
    """A reason why runs could not be told, with the first such run."""

    remedy: str
    place: str
    halted: list[str]
    times: int = 1


def write(reports: Iterable[Report], out: TextIO, *, everything: bool = False) -> None:
    """Tell the worst findings, keeping only those in memory, or all of them on request."""
    tally = Tally()
    worst: dict[str, _Entry] = {}
    untold: dict[str, _Doubt] = {}
    for report in reports:
        tally.add(report)
        _note_findings(worst, report, None if everything else FINDINGS_SHOWN)
        _note_doubts(untold, report, None if everything else REASONS_SHOWN)
    if not tally.statuses:
        return
    console = Console(file=out, soft_wrap=True)
    width = max(60, console.width) if console.is_terminal else PIPED_WIDTH
    for line in _lines(worst.values(), untold, tally, width):
        console.print(line)


def _note_findings(worst: dict[str, _Entry], report: Report, limit: int | None) -> None:
    for story in stories(report):
        if entry := worst.get(key := story.fingerprint):
            entry.times += 1
            if story.rank > entry.story.rank:
                entry.story, entry.place = story, _place(report)
            continue
        worst[key] = _Entry(story, _place(report))
        if limit is not None and len(worst) > limit:
            del worst[min(reversed(worst), key=lambda key: worst[key].story.rank)]


def _note_doubts(untold: dict[str, _Doubt], report: Report, limit: int | None) -> None:
    halted = undecided_halts(report)
    for reason, remedy in doubts(report).items():
        if reason in untold:
            untold[reason].times += 1
        elif limit is None or len(untold) < limit:
            calls = [f"{call.agent} → {call.call}" for call in halted]
            untold[reason], halted = _Doubt(remedy, _place(report), calls), []


def _place(report: Report) -> str:
    file = report.path + (f":{report.line}" if report.line > 1 else "")
    if report.run == report.path or Path(report.path).name.startswith(f"{report.run}."):
        return file
    return f"{file}, run {report.run}" if file else f"run {report.run}"


def _lines(
    worst: Iterable[_Entry], untold: dict[str, _Doubt], tally: Tally, width: int
) -> Iterator[Text]:
    many = tally.statuses.total() > 1
    entries = sorted(worst, key=lambda entry: entry.story.rank, reverse=True)
    for entry in entries:
        yield from chains.tell(entry.story, width)
        if many or entry.times > 1:
            yield _where(entry.place, entry.times)
        yield Text()
    for reason, doubt in untold.items():
        yield from chains.tell_doubt(reason, doubt.remedy, doubt.halted, width)
        if many:
            yield _where(doubt.place, doubt.times)
        yield Text()
    if hidden := tally.findings - sum(entry.times for entry in entries):
        advice = "--all lists them, and --format html shows them in their runs"
        yield Text(f"… and {count(hidden, 'lesser finding')}: {advice}.\n", "dim")
    if many and tally.agents:
        yield from _agents(tally)
    yield _totals(tally)


def _where(place: str, times: int) -> Text:
    again = f", and {count(times - 1, 'more time')}" if times > 1 else ""
    return plain(f"in {place}{again}", "dim", indent=INDENT)


def _agents(tally: Tally) -> Iterator[Text]:
    rows = [(chains.name(agent), habits) for agent, habits in tally.ranked()[:AGENTS_SHOWN]]
    column = max(len("Agent"), *(name.cell_len for name, _ in rows))
    yield Text(f"{'Agent':{column}}    began  repeated  acted on", "bold")
    for name, habits in rows:
        name.align("left", column)
        yield name.append(f"{habits.began:9,}{habits.repeated:10,}{habits.acted:10,}")
    yield Text()


def _totals(tally: Tally) -> Text:
    statuses, runs = tally.statuses, tally.statuses.total()
    calls = f"{tally.halts:,} of {count(tally.calls, 'tool call')} halted" if tally.calls else ""
    if statuses["clean"] == runs and not tally.halts:
        judged = f" and {count(tally.calls, 'tool call')}" if tally.calls else ""
        return Text.assemble(
            ("CLEAN", "bold green"), f" no findings in {count(runs, 'run')}{judged}"
        )
    parts = [count(tally.findings, "finding"), calls]
    if runs > 1:
        words = {"findings": "with findings", "cannot_tell": "cannot tell", "clean": "clean"}
        split = ", ".join(f"{statuses[s]:,} {word}" for s, word in words.items() if statuses[s])
        parts.insert(0, f"{count(runs, 'run')}: {split}")
    return Text(" · ".join(filter(None, parts)), "bold")
