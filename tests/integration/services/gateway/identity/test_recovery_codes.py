from testkit.client import PASSWORD, Guest


async def _recover(site, member, code):
    body = {"username": member.username, "code": code, "password": "a new password"}
    return await site.http.post("/recovery/code", json=body)


async def test_a_recovery_code_works_once_however_it_is_typed(site):
    member = await site.account()
    recovered = await _recover(site, member, member.recovery_code.lower().replace("-", " "))
    assert (await Guest(site, recovered.json()).get("/me")).json()["id"] == member.id
    assert (await member.get("/me")).status_code == 401
    assert await site.sign_in(member.username, "a new password")

    assert (await _recover(site, member, member.recovery_code)).json()["code"] == "wrong_code"
    assert (await _recover(site, member, recovered.json()["recoveryCode"])).status_code == 201


async def test_a_new_recovery_code_takes_the_password_and_replaces_the_old(site):
    member = await site.account()
    assert (await member.post("/me/recovery-code", password="a guess")).status_code == 403
    code = (await member.post("/me/recovery-code", password=PASSWORD)).json()["recoveryCode"]
    assert (await _recover(site, member, member.recovery_code)).status_code == 403
    assert (await _recover(site, member, code)).status_code == 201
