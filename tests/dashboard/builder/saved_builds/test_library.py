import re

import pytest

import presets
from dashboard.builder.saved_builds import links
from dashboard.builder.saved_builds.library import Bin, SavedBuilds
from dashboard.builder.saved_builds.state import Opener
from dashboard.builder.workbench.boards import blank
from dashboard.session import notebooks
from dashboard.storage import people
from model.designs import buildfile, edits
from model.errors import Refusal

GLIDE = presets.load("glide-in-space")


async def library_of(world, **browser):
    return (await world.session(**browser)).state(SavedBuilds)


def edit(library, gravity):
    library.bench.change(library.bench.design.replace(gravity=gravity))


async def gravities(library, kind):
    contents = await library.session.locker.contents(item.id for item in getattr(library.session.locker, kind))
    return [buildfile.loads(content).gravity for content in contents.values()]


async def save(library, name, **options):
    library.set_name(name)
    await library.save(**options)


def recent(library):
    """The design of each piece of recent work, newest first, by opening it."""
    designs = []
    for entry in library.recent.listed:
        library.recent.open(entry.id)
        designs.append(library.bench.design)
    return designs


def recent_gravities(library):
    return [design.gravity for design in recent(library)]


async def test_each_piece_of_work_is_listed_once_it_is_edited_even_through_a_restart(world):
    library = await library_of(world)
    library.bench.open(GLIDE, "glide-in-space")
    assert library.recent.listed == []
    edit(library, 1)
    edit(library, 2)
    library.bench.open(GLIDE, "glide-in-space")
    edit(library, 3)
    await world.restart()
    library = await library_of(world)
    edit(library, 4)
    for _ in range(4):
        library.bench.undo()
    assert recent_gravities(library) == [GLIDE.gravity, 2]


async def test_a_blank_board_three_parts_four_undos_and_an_edit_lose_neither_machine(world):
    library = await library_of(world)
    bench = library.bench
    edit(library, 1)
    earlier = bench.design
    bench.open(blank())
    for x in (300, 500, 700):
        bench.commit(edits.add(bench.design, "domino", [(x, 580)], 0))
    built = bench.design
    for _ in range(4):
        bench.undo()
    assert bench.design == blank()
    for _ in range(3):
        bench.redo()
    assert bench.design == built
    for _ in range(4):
        bench.undo()
    edit(library, 2)
    await world.restart()
    assert recent(await library_of(world)) == [blank().replace(gravity=2), earlier]


async def test_opening_recent_work_goes_on_with_it_and_opening_a_save_leaves_both_as_they_were(world):
    library = await library_of(world)
    edit(library, 1)
    await save(library, "Mine")
    edit(library, 2)
    await library.open(library.listed[0].id)
    edit(library, 3)
    assert library.bench.starter == presets.NAMES[0]
    library.recent.open(library.recent.listed[1].id)
    edit(library, 4)
    assert (recent_gravities(library), await gravities(library, "saves")) == ([4, 3], [1])


async def test_past_the_limit_no_work_is_begun_and_none_is_lost_until_some_is_removed(world, monkeypatch):
    monkeypatch.setattr(notebooks, "MOST_NOTEBOOKS", 3)
    library = await library_of(world)
    for gravity in (1, 2, 3):
        library.bench.open(GLIDE)
        edit(library, gravity)
    with pytest.raises(Refusal, match="3 pieces of recent work"):
        library.bench.open(GLIDE)
    assert recent_gravities(library) == [3, 2, 1]
    library.recent.remove(library.recent.listed[0].id)
    library.bench.open(GLIDE)
    assert library.bench.design == GLIDE


async def test_boards_that_were_only_looked_at_do_not_pile_up_or_push_work_out(world):
    library = await library_of(world)
    edit(library, 1)
    for gravity in range(2, 40):
        library.bench.open(GLIDE.replace(gravity=gravity))
    await world.restart()
    library = await library_of(world)
    assert len(library.session.locker.notebooks.by_id) < 15 and recent_gravities(library) == [1]


async def test_removed_work_comes_back_with_its_history_from_the_bin_or_by_an_edit_in_any_tab(world):
    library, other = await library_of(world), await library_of(world)
    edit(library, 1)
    notebook = library.bench.reference.notebook
    library.recent.remove(notebook)
    assert other.recent.listed == []
    edit(other, 2)
    assert [it.id for it in other.recent.listed] == [notebook]
    library.recent.remove(notebook)
    library.bench.open(GLIDE)
    await world.restart()
    library = await library_of(world)
    assert library.recent.listed == []
    library.session.state(Bin).bring_back(notebook)
    assert recent_gravities(library) == [2]
    library.bench.undo()
    assert library.bench.design.gravity == 1


async def test_a_save_is_replaced_only_when_asked_and_can_then_be_brought_back(world):
    library = await library_of(world)
    edit(library, 1)
    for _ in range(2):
        await save(library, " Zoë ")
        assert (library.clash, library.session.notice.text) == (False, "Saved Zoë")
    edit(library, 2)
    await save(library, "Zoë", replace=True)  # Nobody has been asked about this name.
    assert library.clash and await gravities(library, "saves") == [1]
    await library.save(replace=True)
    await world.restart()
    library = await library_of(world)
    assert (await gravities(library, "saves"), await gravities(library, "removed")) == ([2], [1])


async def test_saving_under_a_new_name_keeps_the_run_and_the_prediction_and_undo_keeps_the_name(world):
    library = await library_of(world)
    bench = library.bench
    edit(library, 400)
    bench.prediction = "Slower"
    await bench.start()
    played = bench.playback
    await save(library, "Mine")
    assert (bench.playback, bench.prediction, bench.run.design.name) == (played, "Slower", "Mine")
    bench.undo()
    assert (bench.design.name, bench.design.gravity) == ("Mine", 500)
    assert [it.name for it in library.recent.listed] == ["Mine"]


async def test_a_parts_name_and_colour_outlast_undo_a_save_a_link_and_a_restart(world):
    library = await library_of(world)
    library.bench.change(GLIDE.with_values({"ball.label": "Comet", "ball.colour": "green"}))
    edit(library, 400)
    library.bench.undo()
    await save(library, "Mine")
    (saved,) = (await library.session.locker.contents(it.id for it in library.session.locker.saves)).values()
    designs = [library.bench.design, buildfile.loads(saved), links.unpack(links.pack(library.bench.design))]
    await world.restart()
    designs.append((await library_of(world)).bench.design)
    assert {(it.ball.label, it.ball.appearance.colour) for it in designs} == {("Comet", "green")}


async def test_a_save_that_has_no_room_or_too_long_a_name_changes_nothing(world):
    library = await library_of(world, person=await world.store.write(people.guest, "key"))
    before = library.bench.design
    with pytest.raises(Refusal, match="80 characters"):
        await save(library, "x" * 81)
    assert "have used" not in library.whereabouts
    library.session.locker.put("traces", "Long", " " * (people.GUEST_MEGABYTES * 10**6 - 100), {})
    with pytest.raises(Refusal, match="There is room for"):
        await save(library, "Mine")
    assert f"used {people.GUEST_MEGABYTES} MB" in library.whereabouts
    assert (library.bench.design, library.listed) == (before, [])


async def test_everything_that_is_removed_is_in_one_place_on_every_page(world):
    page, other = await world.page(), (await world.session()).state(Bin)
    await page.show("removed-body")
    locker = page.session.locker
    for kind in ("saves", "traces", "trials"):
        locker.remove(locker.put(kind, f"<b>{kind}", "{}", {}).id)
    library = page.session.state(SavedBuilds)
    library.bench.change(library.bench.design.replace(name="<b>notebooks"))
    library.recent.remove(library.bench.reference.notebook)
    await page.settled()
    listed = re.findall(r"<b>(\w+) ([\w ]+), removed", page.text("removed-body"))
    assert [name for name, _ in listed] == ["notebooks", "trials", "traces", "saves"] and listed[1][1] == "Cart trial"
    assert "<b>" not in page.html("removed-body") and "30 days" in page.text("removed-body")
    await page.press("removed-body", "bring_back", 2)
    assert [item.kind for item in other.items] == ["notebooks", "trials", "saves"] and len(locker.traces) == 1


async def test_while_the_disk_takes_nothing_the_page_says_so_and_work_can_be_exported(world):
    page = await world.page()
    await page.show("builds-body")
    library = page.session.state(SavedBuilds)

    async def limit_disk(pages):
        await world.store.do(lambda: world.store.database.connection.execute(f"PRAGMA max_page_count = {pages}"))

    await limit_disk(1)
    page.session.locker.put("traces", "Long", " " * 100_000, {})
    edit(library, 7)
    await page.until(lambda: "not being kept" in page.text("storage-warning"))
    with pytest.raises(Refusal, match="could not store"):
        await save(library, "Mine")
    await page.press("builds-body", "export")
    assert buildfile.loads(page.files[0][1]).gravity == 7
    await limit_disk(100_000)
    await page.press("builds-body", "save")
    assert (page.notice["text"], page.text("storage-warning")) == ("Saved Mine", "")


async def test_every_starter_opens_and_a_link_names_one_that_is_untouched(world):
    page = await world.page()
    library = page.session.state(SavedBuilds)
    for starter in (None, *presets.NAMES):
        page.session.state(Opener).open_starter(starter)
        assert library.bench.starter == starter
        assert library.link() == (f"starter={starter}" if starter else f"design={links.pack(library.bench.design)}")
    edit(library, 7)
    design, link = library.bench.design, library.link()
    await page.follow("starter=glide-in-space")
    await page.follow(link)
    assert (library.bench.design, library.bench.starter) == (design, starter)
    for fragment, cause in {link[:-20]: "cut short", "starter=nonsense": "no starter"}.items():
        await page.follow(fragment)
        assert cause in page.notice["text"] and library.bench.design == design


async def test_a_name_that_reads_from_the_right_keeps_its_order_in_a_notice(world):
    library = await library_of(world)
    await save(library, "مدرسة 1 (new)")
    assert library.session.notice.text == "Saved \u2068مدرسة 1 (new)\u2069"
