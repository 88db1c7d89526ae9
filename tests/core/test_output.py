import errno

import pytest

from hcorefkit.errors import UsageError
from hcorefkit.output import refuse_overwriting, staged_file, text_output


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "out").write_text("old")
    return path


def test_an_interruption_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KeyboardInterrupt), text_output(old) as out:
        out.write("new")
        out.flush()
        raise KeyboardInterrupt
    assert [(path, path.read_text()) for path in old.parent.iterdir()] == [(old, "old")]


def test_a_replaced_file_keeps_its_permissions_and_its_links(old):
    old.chmod(0o600)
    (link := old.with_name("link")).symlink_to(old)
    with text_output(link) as out:
        out.write("नया\n")
    assert (old.read_bytes(), old.stat().st_mode & 0o777, link.is_symlink()) == (
        "नया\n".encode(),
        0o600,
        True,
    )


def test_a_failure_names_the_output_and_not_its_stand_in(old):
    with pytest.raises(PermissionError) as refused, staged_file(old) as staged:
        raise PermissionError(errno.EACCES, "Permission denied", str(staged))
    with pytest.raises(OSError, match="No space") as full, text_output(old):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert refused.value.filename == full.value.filename == str(old)


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_an_input_is_known_under_any_name(old, link):
    getattr(alias := old.with_name("alias"), link)(old)
    with pytest.raises(UsageError, match="also an input"):
        refuse_overwriting(alias, [old.with_name("absent"), old])
