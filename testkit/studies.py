"""Studies, through the public protocol."""

OPENING = "1. e4 e5 (1... c5 2. Nf3) 2. Nf3 *"


class StudyLink:
    def __init__(self, study_id):
        self.id = study_id
        self.path = f"/studies/{study_id}"

    @classmethod
    async def create(cls, guest, **body):
        response = await guest.post("/studies", **(body or {"pgn": OPENING}))
        assert response.status_code == 201, response.text
        return cls(response.json()["id"])

    async def visit(self, guest):
        """Return the guest's socket, once it has the tree and the people."""
        socket = await guest.site.open_socket(f"{self.path}/ws")
        await socket.send(type="hello", token=guest.token)
        assert (await socket.receive())["type"] == "study", socket.frames
        await next_frame(socket, "people")
        return socket

    async def movetext(self, site):
        response = await site.http.get(f"{self.path}/pgn")
        assert response.status_code == 200, response.text
        return " ".join(response.text.partition("\n\n")[2].split())


async def next_frame(socket, kind, condition=lambda _: True):
    while (frame := await socket.receive())["type"] != kind or not condition(frame):
        pass
    return frame


async def outcome(socket, kind, **fields):
    """Send a command, and return `ack` or the code of its refusal."""
    answer = await socket.command(kind, **fields)
    return answer.get("code", answer["type"])


async def listed(guest):
    return [study["id"] for study in (await guest.get("/me/studies")).json()["studies"]]
