import pytest

from tools.browser import LAUNCHER, jupyterlab, open_notebook, run_all


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with jupyterlab([*LAUNCHER, "my course"], tmp_path_factory.mktemp("student")) as address:
        yield address


def test_the_server_wants_its_token_and_opens_at_the_first_lesson(context, address):
    assert context.request.get(address.format("api/contents").split("?")[0]).status == 403
    page = context.new_page()
    page.goto(address.format(""))
    page.get_by_role("heading", name="00 · Start here").wait_for()
    page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
    assert page.locator(".jp-Dialog, .Toastify__toast").count() == 0


def test_an_explorer_is_still_until_run_and_then_answers_the_keyboard(context, address):
    page = context.new_page()
    page.set_viewport_size({"width": 1280, "height": 4000})
    open_notebook(page, address, "notebooks/00_start_here.ipynb")
    page.get_by_text("This is a still picture").wait_for()
    assert page.locator("img[alt^='At a threshold']").evaluate("image => image.naturalWidth") > 0
    for theme in ("JupyterLab Light", "JupyterLab Dark"):
        page.evaluate(
            "theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme
        )
        page.wait_for_selector(f"body[data-jp-theme-name='{theme}']", state="attached")
        run_all(page)
        slider = page.get_by_role("slider", name="threshold")
        slider.click()
        slider.press("ArrowRight")
        assert page.inner_text(".explorer output") == "0.55"
        assert page.get_by_text("This is a still picture").count() == 0
