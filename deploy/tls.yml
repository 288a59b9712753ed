# HTTPS for HALFBOARD_SITE, with a certificate that Caddy gets and renews:
#   docker compose -f docker-compose.yml -f deploy/tls.yml up

services:
  proxy:
    environment:
      HALFBOARD_SITE: ${HALFBOARD_SITE:?set HALFBOARD_SITE to the site's domain name}
    ports: !override ["80:80", "443:443"]

# Without IPv6 inside, Docker relays IPv6 visitors from an address of its own, and they all
# share its limits. This takes Docker 27, or "ip6tables" in an earlier one's daemon.json.
networks:
  default:
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd68:616c:6662::/64" }]
