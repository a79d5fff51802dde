import pytest

from tests import servers
from tests.model import needs, visitor


@pytest.fixture(scope="session")
def packages():
    """The address of node_modules."""
    needs.npm_packages()
    with visitor.serving(needs.NODE_MODULES) as address:
        yield address


@pytest.fixture(scope="session")
def model_site(packages):
    with servers.running(ROCLAB_MODEL_RUNTIME_URL=packages) as server:
        yield server.url


@pytest.fixture
def model_page(new_page, model_site):
    page = new_page(base_url=model_site)
    page.goto("/model")
    return page


@pytest.fixture(scope="session")
def _lasting_page(browser, model_site):
    context = browser.new_context(locale="en-GB")
    page = context.new_page()
    page.goto(f"{model_site}/model")
    yield page
    context.close()


@pytest.fixture
def used_page(_lasting_page):
    """One page for many tests, which saves each the start of the runtime."""
    seen = len(_lasting_page.page_errors())
    yield _lasting_page
    assert _lasting_page.page_errors()[seen:] == []


@pytest.fixture(scope="session")
def models():
    needs.python_packages()
    from tests.model import models

    return models
