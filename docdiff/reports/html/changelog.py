"""A changelog as one HTML page that makes no request. Only its search needs a script."""

from urllib.parse import quote

from docdiff.model.changelog import Changelog
from docdiff.reports.html.axes import PLOT_HEIGHT, name_of, time_axis
from docdiff.reports.html.chart import make_chart
from docdiff.reports.html.templates import content_security_policy, environment, inline_script, inline_styles
from docdiff.reports.html.trend_charts import main_trends, trend_charts
from docdiff.reports.wording.changelog.citations import commit_lines
from docdiff.reports.wording.changelog.layout import lay_out
from docdiff.reports.wording.changelog.lives import lives_in
from docdiff.reports.wording.changelog.period import TITLE, introduction, period_view
from docdiff.reports.wording.changelog.topics import OPEN
from docdiff.reports.wording.trends import heaviest_lines, jump_in_words


def render_changelog_html(changelog: Changelog) -> str:
    views = [period_view(period, changelog) for period in changelog.periods]
    oldest_first, lives = changelog.periods[::-1], lives_in(changelog)
    axis = time_axis(oldest_first, changelog.by) if len(views) > 1 else None
    trends = main_trends(oldest_first)
    charts = trend_charts(oldest_first, trends, axis, changelog.by) if axis else []
    newest = next((trends[period.id] for period in changelog.periods if period.id in trends), None)
    script = inline_script("changelog.js") if lives else None
    style = inline_styles("theme.css", "changelog.css")
    page = environment().get_template("changelog.html.j2")
    return page.render(
        title=TITLE,
        introduction=introduction(changelog),
        changelog=changelog,
        views=views,
        lives=lives,
        axis=axis,
        chart=axis and make_chart(views[::-1], axis, changelog.by),
        trend_charts=charts,
        newest=newest,
        heaviest=heaviest_lines(newest.after) if newest else [],
        jumps={jump.period.id: jump_in_words(trends[jump.period.id]) for chart in charts for jump in chart.jumps},
        script=script,
        plot_height=PLOT_HEIGHT,
        headings=OPEN,
        style=style,
        policy=content_security_policy(style, script),
        anchor=lambda period: quote(period.id, safe=""),
        name_of=lambda period: name_of(period, changelog.by),
        commit_lines=commit_lines,
        lay_out=lay_out,
    )
