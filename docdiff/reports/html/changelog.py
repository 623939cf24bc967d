"""A changelog as one HTML page that needs no script and makes no request."""

from urllib.parse import quote

from docdiff.model.changelog import Changelog
from docdiff.reports.html.chart import PLOT_HEIGHT, make_chart
from docdiff.reports.html.templates import content_security_policy, environment, inline_styles
from docdiff.reports.wording.changelog.citations import commit_line
from docdiff.reports.wording.changelog.layout import lay_out
from docdiff.reports.wording.changelog.period import TITLE, introduction, period_view
from docdiff.reports.wording.changelog.topics import OPEN


def render_changelog_html(changelog: Changelog) -> str:
    views = [period_view(period, changelog) for period in changelog.periods]
    style = inline_styles("theme.css", "changelog.css")
    page = environment().get_template("changelog.html.j2")
    return page.render(
        title=TITLE,
        introduction=introduction(changelog),
        changelog=changelog,
        views=views,
        chart=make_chart(views, changelog.by),
        plot_height=PLOT_HEIGHT,
        headings=OPEN,
        style=style,
        policy=content_security_policy(style),
        anchor=lambda view: quote(view.period.id, safe=""),
        commit_line=commit_line,
        lay_out=lay_out,
    )
