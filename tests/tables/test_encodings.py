"""Signs that a decoder can take for the mess of a wrong encoding."""

import pytest

import lessons_lib as ll


@pytest.mark.parametrize("rows", [3, 50, 500])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("form", ["€{}", "{} €", "£{}", "−{}"])
def test_signs_survive(tmp_path, form, encoding, rows):
    if encoding == "cp1252":
        form = form.replace("−", "-")
    values = [100 + 37 * k % 800 for k in range(rows)]
    lines = [f"house,{20 + k % 7},{form.format(value)}" for k, value in enumerate(values)]
    (tmp_path / "t.csv").write_text("\n".join(["name,Größe,price", *lines]), encoding)
    table = ll.read_table(tmp_path / "t.csv")
    assert list(table) == ["name", "Größe", "price"]
    assert table["price"].tolist() == [-v if form[0] in "−-" else v for v in values]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("город,цена\nМосква,5\nКазань,7", "cp1251"), ("名前,値\n東京,1", "shift_jis")],
)
def test_other_encodings_are_refused_with_advice(tmp_path, text, encoding):
    (tmp_path / "t.csv").write_text(text, encoding)
    with pytest.raises(ValueError, match="CSV UTF-8"):
        ll.read_table(tmp_path / "t.csv")


def test_any_encoding_but_utf_is_named_and_can_be_overruled(read):
    text = "city,n\nŁódź,1\nGdańsk,2"
    assert "Decoded" not in read(text.encode())[1] + read(text.encode("utf-16"))[1]
    _, said = read(text.encode("cp1250"))
    assert "Decoded as windows-1252" in said
    assert "encoding=" in said
    assert read(text.encode("cp1250"), encoding="windows-1250")[0]["city"] == ["Łódź", "Gdańsk"]
    assert list(read("город,цена\nМосква,5".encode("cp1251"), encoding="cp1251")[0]) == [
        "город",
        "цена",
    ]
