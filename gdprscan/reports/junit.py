"""JUnit XML: a suite for each document. A case fails exactly where the run does."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gdprscan.reports import ci
from gdprscan.results import DocumentResult, FailOn, Report


def render(report: Report) -> str:
    root = Element("testsuites", name="gdprscan")
    root.extend([_suite(result, report.fail_on) for result in report.documents])
    if report.remarks:
        suite = SubElement(root, "testsuite", name="remarks")
        for remark in report.remarks:
            message = ci.plain(remark.message)
            case = _case(suite, remark.path or "gdprscan", f"{remark.topic}: {message}")
            SubElement(case, "skipped", message=message)
    for group in (root, *root):
        _count(group)
    indent(root)
    # Character references make the output right whatever the terminal's encoding.
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root).decode("ascii")}\n'


def _suite(result: DocumentResult, fail_on: FailOn) -> Element:
    path = ci.repository_path(result.path)
    suite = Element("testsuite", name=ci.plain(path))
    case = _case(suite, path, "the whole document is checked")
    if result.problem:
        SubElement(case, "error", message=ci.plain(result.problem))
    for finding, name in ci.identified(result):
        case = _case(suite, path, f"{finding.rule} {name[:8]}")
        if finding.location.line:
            case.set("line", str(finding.location.line))
        if finding.fails(fail_on):
            outcome = SubElement(case, "failure", message=ci.headline(finding))
            outcome.set("type", finding.severity)
        else:
            why = "known" if finding.state == "known" else "below the failing level"
            outcome = SubElement(case, "skipped", message=f"{why}: {ci.headline(finding)}")
        outcome.text = "\n".join(ci.details(finding))
    return suite


def _case(suite: Element, path: str, name: str) -> Element:
    return SubElement(suite, "testcase", classname=ci.plain(path), name=name, file=ci.plain(path))


def _count(group: Element) -> None:
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in tags.items():
        group.set(attribute, str(sum(1 for _ in group.iter(tag))))
