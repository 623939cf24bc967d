"""A changelog as one HTML page that needs no script and makes no request."""

from urllib.parse import quote

from docdiff.model.changelog import Changelog
from docdiff.reports.html.chart import PLOT_HEIGHT, SIGNS, make_chart
from docdiff.reports.html.templates import content_security_policy, environment, inline_styles
from docdiff.reports.wording.changelog.entries import commit_name, ticket_names
from docdiff.reports.wording.changelog.period import TITLE, introduction, period_view
from docdiff.reports.wording.view import printable


def render_changelog_html(changelog: Changelog) -> str:
    views = [period_view(period, changelog) for period in changelog.periods]
    style = inline_styles("theme.css", "changelog.css")
    page = environment().get_template("changelog.html.j2")
    return page.render(
        title=TITLE,
        introduction=introduction(changelog),
        changelog=changelog,
        views=views,
        chart=make_chart(views, changelog.by) if len(views) > 1 else None,
        plot_height=PLOT_HEIGHT,
        signs=SIGNS,
        style=style,
        policy=content_security_policy(style),
        anchor=lambda view: quote(view.period.id, safe=""),
        commit_name=commit_name,
        ticket_names=ticket_names,
        printable=printable,
    )
