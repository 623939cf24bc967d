"""Holds what `docdiff` exports. It is loaded on first use, so that the command can answer Ctrl-C while it starts."""

from docdiff.api import check as check
from docdiff.api import compare as compare
from docdiff.api import compare_and_draw as compare_and_draw
from docdiff.api import make_changelog as make_changelog
from docdiff.api import make_log as make_log
from docdiff.api import render as render
from docdiff.api import render_changelog as render_changelog
from docdiff.api import render_log as render_log
from docdiff.model.change import GraphChange as GraphChange
from docdiff.model.changelog import Changelog as Changelog
from docdiff.model.drawing import Drawings as Drawings
from docdiff.model.errors import DocdiffError as DocdiffError
from docdiff.model.errors import InputError as InputError
from docdiff.model.errors import SettingsError as SettingsError
from docdiff.model.finding import Finding as Finding
from docdiff.model.log import Event as Event
from docdiff.model.log import Log as Log
from docdiff.model.member import MemberChange as MemberChange
from docdiff.model.page_change import PageChange as PageChange
from docdiff.model.report import Report as Report
from docdiff.model.text_edit import TextEdit as TextEdit
from docdiff.settings import Settings as Settings
from docdiff.settings import Waiver as Waiver
