"""A stand-in for a push service, and for the browser behind it.

It decrypts by RFC 8291 and checks the signature by RFC 8292, without the server's push libraries.
"""

import asyncio
import base64
import ipaddress
import json
import queue
import re
import secrets
import ssl
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from testkit.client import TIMEOUT_SECONDS


class Browser:
    """One subscription. The service answers it with `statuses` in turn, and then with 201."""

    def __init__(self, origin, path, statuses):
        self.statuses = list(statuses)
        self.requests = queue.Queue()
        self._origin = origin
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._auth = secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": _encode(self._point), "auth": _encode(self._auth)}
        self.subscription = {"endpoint": origin + path, "expirationTime": None, "keys": keys}
        self.signed_by = self.headers = self.claims = None
        self.retry_after = None
        self.arrivals = []

    async def receive(self):
        return await asyncio.to_thread(self.next_message)

    def next_message(self):
        headers, body = self.requests.get(timeout=TIMEOUT_SECONDS)
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)
        self.headers, self.signed_by = headers, self._verify(headers["Authorization"])
        message = json.loads(self._decrypt(body))
        assert message["game"] not in str(headers), "the push service could read the game's id"
        return message

    def _verify(self, authorization):
        signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+),k=(.+)", authorization).groups()
        r, s = (int.from_bytes(_decode(signature)[at : at + 32]) for at in (0, 32))
        signer = _public_key(_decode(key))
        signer.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        self.claims = json.loads(_decode(signed.split(".")[1]))
        assert self.claims["aud"] == self._origin
        return key

    def _decrypt(self, body):
        salt, sender, ciphertext = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        secret = _derive(shared, self._auth, b"WebPush: info\0" + self._point + sender, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return AESGCM(key).decrypt(nonce, ciphertext, None).rstrip(b"\0").removesuffix(b"\x02")


class PushService(ThreadingHTTPServer):
    def __init__(self, directory):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.browsers = {}
        self.redirects_to = ""
        certificate, key = _write_certificate(directory)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate, key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.server_options = {
            "push_hosts": self.host,
            "environment": {"SSL_CERT_FILE": str(certificate), "no_proxy": "*", "NO_PROXY": "*"},
        }

    def browser(self, *statuses):
        path = f"/{secrets.token_hex(8)}"
        self.browsers[path] = Browser(f"https://{self.host}", path, statuses)
        return self.browsers[path]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        browser = self.server.browsers[self.path]
        browser.arrivals.append(time.monotonic())
        browser.requests.put((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(browser.statuses.pop(0) if browser.statuses else 201)
        self.send_header("Location", self.server.redirects_to)
        if browser.retry_after:
            self.send_header("Retry-After", browser.retry_after)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def running_push_service(directory):
    with PushService(directory) as service:
        threading.Thread(target=service.serve_forever, daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()


def _write_certificate(directory):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Push stand-in")
    address = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    paths = directory / "push.crt", directory / "push.key"
    paths[0].write_bytes(certificate.public_bytes(pem))
    paths[1].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return paths


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decode(text):
    return base64.urlsafe_b64decode(text + "==")
