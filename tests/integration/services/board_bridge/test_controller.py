"""The bridge against the ways of GRBL 1.1h: homing, alarms, the bootloader and its settings."""

import asyncio

import pytest

from halfboard_board.machine import grbl
from halfboard_board.machine.grbl import Grbl
from halfboard_board.simulator.motors import STOCK_SETTINGS
from testkit.bridge import FAST_SPEED, running_bridge
from testkit.client import eventually


async def _connected(board):
    return (await Grbl.connect(str(board.controller_port.path), 115_200))[0]


async def _in_mid_carry(person):
    game = await person.start()
    person.board.grbl.speed = 2
    await (await person.screen.hello(game)).commit("e2e4")
    await person.until(lambda _: person.board.surface.held)
    person.board.grbl.speed = 0.001


async def test_stop_resets_a_homing_controller_at_once(board, tmp_path, monkeypatch):
    board.grbl.speed = 0.001
    async with running_bridge(board, tmp_path) as person:
        await person.until(lambda _: board.grbl.state == "Home")
        heard, receive = bytearray(), board.grbl.receive
        monkeypatch.setattr(board.grbl, "receive", lambda it: (heard.extend(it), receive(it)))
        await person.order("stop")
        await person.wait_for_message("Stopped")
        assert (heard, board.grbl.state) == (b"\x18", "Alarm")

        board.grbl.speed = FAST_SPEED
        await person.order("resume")
        await person.wait_for_message("Start a game")


async def test_stop_pressed_twice_still_switches_the_magnet_off(person, board):
    await _in_mid_carry(person)
    await person.order("stop")
    await person.order("stop")
    await person.wait_for_message("Stopped, with the magnet off")
    assert not board.surface.magnet


async def test_a_cancelled_halt_still_switches_the_magnet_off(board):
    controller = await _connected(board)
    board.surface.grip()
    halting = asyncio.create_task(controller.halt())
    await asyncio.sleep(0)
    halting.cancel()

    async def is_off():
        return not board.surface.magnet

    await eventually(is_off)
    await controller.close()


async def test_a_cable_pulled_in_mid_carry_brings_a_warning_about_the_magnet(person, board):
    await _in_mid_carry(person)
    board.controller_port.unplug()
    await person.wait_for_message("The magnet may still be on")


@pytest.mark.parametrize("code", [1, 2])
async def test_a_controller_that_hit_a_limit_is_woken(board, code):
    board.grbl.alarm(code)
    controller = await _connected(board)
    await controller.home()
    await controller.close()


async def test_a_mega_2560_is_left_alone_until_it_has_booted(board, monkeypatch):
    monkeypatch.undo()  # the fixture shortens the silence
    board.grbl.enter_bootloader()
    controller = await _connected(board)
    await controller.home()
    await controller.close()


FLUIDNC = "Grbl 3.9 [FluidNC v3.9.1 (wifi) '$' for help]"


@pytest.mark.parametrize("greeting", [FLUIDNC, "Ready"])
async def test_fluidnc_is_awaited_while_it_looks_for_its_wifi(board, tmp_path, greeting):
    board.grbl.greeting, board.grbl.receive = greeting, lambda _: None
    async with running_bridge(board, tmp_path) as person:
        await person.wait_for_notice("FluidNC may just need a minute")
        board.controller_port.send("[MSG:INFO: Connecting....]")
        del board.grbl.receive
        board.grbl.lose_power()
        await asyncio.sleep(0.1)
        board.controller_port.send("ALARM:14")
        board.grbl.reset()  # the one that it was sent while it started
        await person.wait_for_message("Start a game")
        assert (await person.machine())["notices"] == []


async def test_a_port_that_stays_silent_is_given_up(board, tmp_path, monkeypatch):
    monkeypatch.setattr(grbl, "SLOW_BOOT_SECONDS", 0)
    board.grbl.receive = lambda _: None
    async with running_bridge(board, tmp_path) as person:
        await person.wait_for_message("No GRBL controller answers")


async def test_fluidncs_settings_are_named_as_its_file_has_them(board, tmp_path):
    board.grbl.greeting = FLUIDNC
    board.grbl.motors.settings |= STOCK_SETTINGS | {22: 1}
    async with running_bridge(board, tmp_path) as person:
        state = await person.until(lambda state: state["status"]["state"] == "stopped")
        message, (notice,) = state["status"]["message"], state["notices"]
        assert "set axes/x/max_travel_mm to 521 in FluidNC's config.yaml" in message
        assert "set axes/y/max_rate_mm_per_min to 3000" in notice
        assert "$" not in message + notice


async def test_stock_settings_are_named_until_they_are_put_right(board, tmp_path):
    settings, fitting = board.grbl.motors.settings, dict(board.grbl.motors.settings)
    settings |= STOCK_SETTINGS | {22: 1}
    async with running_bridge(board, tmp_path) as person:
        state = await person.until(lambda state: state["status"]["state"] == "stopped")
        assert state["status"]["message"] == (
            "Homing gave up before it reached the switches. X travel is 200 mm: set $130=521. "
            "Y travel is 200 mm: set $131=421. Then resume."
        )
        assert "X is capped at 500 mm a minute: set $110=3000." in state["notices"][0]
        assert "$111=3000" in state["notices"][0]

        settings |= fitting
        await person.order("resume")
        await person.wait_for_message("Start a game")
        assert (await person.machine())["notices"] == []


@pytest.mark.parametrize(
    ("misfit", "advice"), [({110: 2000}, "$110=3000"), ({10: 2}, "$10=1"), ({13: 1}, "$13=0")]
)
async def test_a_board_that_can_work_in_spite_of_a_setting_does(board, tmp_path, misfit, advice):
    board.grbl.motors.settings |= misfit
    async with running_bridge(board, tmp_path) as person:
        await person.wait_for_message("Start a game")
        assert advice in " ".join((await person.machine())["notices"])


async def test_soft_limits_that_are_too_tight_are_named(board, tmp_path):
    board.grbl.motors.settings |= {20: 1, 131: 300}
    async with running_bridge(board, tmp_path) as person:
        await (await person.screen.hello(await person.start())).commit("g1f3")
        await person.wait_for_message("Check $130, $131")
        await person.wait_for_notice("set $131=421")


async def test_firmware_that_homes_z_is_told_to_be_recompiled(board, tmp_path):
    board.grbl.motors.homes_z = True
    async with running_bridge(board, tmp_path) as person:
        state = await person.until(lambda state: state["status"]["state"] == "stopped")
        assert "recompile" in state["status"]["message"]
