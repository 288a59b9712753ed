async def _name_of(guest):
    return (await guest.get("/me")).json()["name"]


async def test_a_guest_cannot_pass_for_an_account(site):
    earlier = await site.guest(name="capablanca")
    await site.account("Capablanca")
    assert await _name_of(earlier) == "capablanca (guest)"

    lookalikes = ("CAPABLANCA", "Capa\u200bblanca", "\u0421apablanca", "Cápablanca.", "Moderator")
    for name in lookalikes:
        assert await _name_of(await site.guest(name=name)) == f"{name} (guest)"
    later = await site.guest(name="Capablanca fan")
    assert await _name_of(later) == "Capablanca fan"
    await later.request("PATCH", "/me", json={"name": "Capablanca"})
    assert await _name_of(later) == "Capablanca (guest)"
