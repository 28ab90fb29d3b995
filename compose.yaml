# The site behind Caddy. Put SITE_NAME and any other settings in .env. See docs/hosting.md.
name: fusefuda

services:
  site:
    build: .
    env_file: .env
    environment:
      FUSEFUDA_PUBLIC_URL: https://${SITE_NAME:?Set it to the name of the site, in .env}
      FUSEFUDA_PROXIES: 1
      FUSEFUDA_REGISTRATION: ${FUSEFUDA_REGISTRATION:-invitation}
    volumes:
      - data:/var/lib/fusefuda
    init: true
    restart: unless-stopped
    # The site gives the requests in hand 25 seconds.
    stop_grace_period: 30s

  caddy:
    image: caddy:2
    environment:
      SITE_NAME: ${SITE_NAME}
      SITE_UPSTREAM: site:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
