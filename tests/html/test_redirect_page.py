"""The page that `docdiff redirects` writes, in a browser."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait
from support.folders import page, write_files

from docdiff.publishing.redirect_markup import redirect_page


@pytest.mark.parametrize("suffix", [".html", ".xhtml"])
@pytest.mark.parametrize(
    ("asked", "reached"),
    [("", "new.html"), ("#same", "new.html#same"), ("#old", "new.html#now"), ("#left", "other.html#there")],
)
def test_it_leads_to_the_member(driver, tmp_path, suffix, asked, reached):
    written = redirect_page("new.html", {"old": "#now", "left": "other.html#there"})
    write_files(tmp_path, {f"old{suffix}": written, "new.html": page(""), "other.html": page("")})
    driver.get(f"{tmp_path.as_uri()}/old{suffix}{asked}")
    WebDriverWait(driver, 10).until(lambda _: f"/old{suffix}" not in driver.current_url)
    assert driver.current_url == f"{tmp_path.as_uri()}/{reached}"
    driver.get("about:blank")
