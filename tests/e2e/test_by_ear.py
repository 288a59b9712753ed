"""Sounds, what a screen reader is told, and where the focus goes."""

from playwright.sync_api import expect

from testkit.browser.player import play

# Each sound has its own set of pitches. The stand-in also spares the test a sound card.
RECORD_PITCHES = """
    window.pitches = [];
    window.AudioContext = class extends OfflineAudioContext {
        state = 'suspended';
        constructor() { super(1, 1, 44100); }
        async resume() { this.state = 'running'; }
        async suspend() { this.state = 'suspended'; }
    };
    OscillatorNode.prototype.start = function () { pitches.push(this.frequency.value); };
    OscillatorNode.prototype.stop = () => {};
"""


def listener(visitor, device):
    player = visitor(device)
    player.page.add_init_script(RECORD_PITCHES)
    return player


def sound_of(player, call):
    expect(player.announcements.last).to_contain_text(call)
    return tuple(player.page.evaluate("pitches.splice(0)"))


def test_each_kind_of_call_is_announced_with_a_sound_of_its_own(match, visitor, device):
    white, black = match(listener(visitor, device))
    white.move("e2e4")
    moved = sound_of(white, "White moved.")
    black.wait_for_turn()
    black.attempt("f7g6")
    refused = sound_of(white, "Black — illegal move.")
    expect(black.prompt).to_contain_text("Move your pawn")
    black.press(black.square("f5"))
    black.sees("f5", "black pawn")
    assert sound_of(white, "Black moved.") == moved
    white.move("e4f5")
    captured = sound_of(white, "White moved and captured.")

    white.press(white.page.get_by_role("switch", name="Sound"))
    black.move("a7a6")
    assert sound_of(white, "Black moved.") == ()
    white.press(white.page.get_by_role("switch", name="Sound"))
    white.move("d1h5")
    checked = sound_of(white, "White moved. Black is in check.")
    black.resign()
    ended = sound_of(white, "Black resigned.")
    assert len({(), moved, refused, captured, checked, ended}) == 6


def test_low_time_is_sounded(visitor, device):
    player = listener(visitor, device)
    player.page.clock.install()
    player.challenge_bot(clock="3+2")
    player.move("a2a3")
    sound_of(player, "Black moved.")
    player.page.clock.fast_forward(165_000)
    expect(player.page.get_by_label("White's clock")).to_have_attribute("low", "")
    assert player.page.evaluate("pitches.length") > 0


def test_a_player_asks_to_hear_the_game_and_keeps_the_focus(match, visitor, device):
    white, black = match(black=visitor(device), rules="Berkeley", clock="30+20")
    expect(black.square("e7")).to_be_focused()
    play(white, black, "e2e4", "d7d5", "e4d5")
    black.wait_for_turn()
    black.button("Any?").press("Enter")
    expect(black.square("d5")).to_be_focused()

    black.page.keyboard.press("1")
    expect(black.announcements.last).to_contain_text("king: e8. queen: d8. rook: a8 and h8.")
    black.button("Clocks").press("Enter")
    expect(black.announcements.last).to_contain_text("White: ")
    black.type("tally")
    expect(black.announcements.last).to_contain_text("Lost: 1 pawn.")
    black.type("calls")
    expect(black.announcements.last).to_contain_text("Black moved. White captured on d5.")

    white.resign()
    for player in (white, black):
        expect(player.prompt.get_by_role("heading")).to_be_focused()
