"""An installation's passwords and certificates. The authority's key never leaves their folder."""

import ipaddress
import secrets
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from halfboard.storage.files import write_atomically
from halfboard_cli.hosts.inventory import Inventory

PASSWORDS = ("nats", "halfboard", "postgres", "replicator")
VALID_FOR = timedelta(days=3650)

_SERVER = [ExtendedKeyUsageOID.SERVER_AUTH]
_SERVER_AND_CLIENT = [*_SERVER, ExtendedKeyUsageOID.CLIENT_AUTH]
_SIGNS_CERTIFICATES = x509.KeyUsage(
    digital_signature=False,
    content_commitment=False,
    key_encipherment=False,
    data_encipherment=False,
    key_agreement=False,
    key_cert_sign=True,
    crl_sign=True,
    encipher_only=False,
    decipher_only=False,
)


def make_credentials(inventory: Inventory) -> list[Path]:
    """Make those that are missing, and return them. None is ever replaced."""
    folder = inventory.secrets
    before = set(folder.glob("*"))
    for name in PASSWORDS:
        if not (path := folder / f"{name}.password").exists():
            write_atomically(path, f"s{secrets.token_hex(24)}".encode())

    addresses = {
        name: x509.IPAddress(ipaddress.IPv4Address(address))
        for name, address in inventory.machines.items()
    }
    _issue(folder, "authority", x509.BasicConstraints(ca=True, path_length=0), _SIGNS_CERTIFICATES)
    for name, address in addresses.items():
        names = x509.SubjectAlternativeName([address])
        _issue(folder, f"machine-{name}", names, x509.ExtendedKeyUsage(_SERVER_AND_CLIENT))
    # The proxy faces the world, so its key must not admit it to the cluster as a client.
    names = x509.SubjectAlternativeName([x509.DNSName(inventory.site), *addresses.values()])
    _issue(folder, "site", names, x509.ExtendedKeyUsage(_SERVER))
    return sorted(set(folder.glob("*")) - before)


def _issue(folder: Path, name: str, *extensions: x509.ExtensionType) -> None:
    if (folder / f"{name}.pem").exists():
        return
    key = ec.generate_private_key(ec.SECP256R1())
    encoding, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    write_atomically(
        folder / f"{name}.key", key.private_bytes(encoding, form, serialization.NoEncryption())
    )
    signer = serialization.load_pem_private_key((folder / "authority.key").read_bytes(), None)
    assert isinstance(signer, ec.EllipticCurvePrivateKey)
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(
        issuer_name=_subject("authority"),
        subject_name=_subject(name),
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=now - timedelta(days=1),
        not_valid_after=now + VALID_FOR,
    )
    for extension in (
        *extensions,
        x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
        x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()),
    ):
        is_critical = isinstance(extension, x509.BasicConstraints | x509.KeyUsage)
        builder = builder.add_extension(extension, is_critical)
    certificate = builder.sign(signer, hashes.SHA256())
    write_atomically(folder / f"{name}.pem", certificate.public_bytes(encoding))


def _subject(name: str) -> x509.Name:
    """With no common name, which etcd would take for a user's."""
    return x509.Name([x509.NameAttribute(NameOID.ORGANIZATION_NAME, f"Halfboard {name}")])
