# HTTPS for HALFBOARD_SITE, with a certificate that Caddy gets and renews:
#   docker compose -f docker-compose.yml -f deploy/tls.yml up

services:
  proxy:
    environment:
      HALFBOARD_SITE: ${HALFBOARD_SITE:?set HALFBOARD_SITE to the site's domain name}
    ports: !override ["80:80", "443:443"]
