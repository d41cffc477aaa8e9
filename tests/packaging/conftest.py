import pytest

from tests.packaging.installs import build_like_the_image, run
from tests.support.processes import ROOT, program


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A repository of the working tree as it is now, without what git ignores."""
    folder = tmp_path_factory.mktemp("clone")
    git = [program("git", "git"), "-c", "user.name=Tests", "-c", "user.email=tests@example.invalid"]
    run([*git, "init"], folder)
    run([*git, "--git-dir", folder / ".git", "--work-tree", ROOT, "add", "--all"], ROOT)
    run([*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Working tree"], folder)
    run([*git, "checkout", "."], folder)
    return folder


@pytest.fixture(scope="session")
def image_environment(clone, tmp_path_factory):
    return build_like_the_image(clone, tmp_path_factory.mktemp("image"))
