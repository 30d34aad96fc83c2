# See docs/hosting.md. Settings go in a file named .env, beside this one.
name: tablee

services:
  app:
    build: .
    command:
      ["tablee", "serve", "--host", "0.0.0.0", "--workers", "${WORKERS:-2}", "--own-ports", "8001"]
    environment:
      TABLEE_DATABASE_URL: postgresql://tablee@postgres/tablee
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      TABLEE_REDIS_URL: redis://redis
      TABLEE_PUBLIC_URL: ${TABLEE_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      TABLEE_TRUSTED_PROXIES: ${TRUSTED_PROXIES:-172.29.87.10}
      TABLEE_RATE_LIMITS: ${TABLEE_RATE_LIMITS:-}
      TABLEE_BOT_DELAY: ${TABLEE_BOT_DELAY:-}
      TABLEE_BOT_WORKERS: ${TABLEE_BOT_WORKERS:-}
      TABLEE_KEEP_UNSTARTED_DAYS: ${TABLEE_KEEP_UNSTARTED_DAYS:-}
      TABLEE_KEEP_DAYS: ${TABLEE_KEEP_DAYS:-}
      TABLEE_KEEP_PROFILE_DAYS: ${TABLEE_KEEP_PROFILE_DAYS:-}
      TABLEE_CONTACT: ${TABLEE_CONTACT:-}
      TABLEE_PUSH_ORIGINS: ${TABLEE_PUSH_ORIGINS:-}
      TABLEE_SMTP_URL: ${TABLEE_SMTP_URL:-}
      TABLEE_MAIL_FROM: ${TABLEE_MAIL_FROM:-}
      TABLEE_LISTING: ${TABLEE_LISTING:-}
      TABLEE_CREATION_PASSWORD: ${TABLEE_CREATION_PASSWORD:-}
      TABLEE_METRICS_TOKEN: ${TABLEE_METRICS_TOKEN:-}
    ports: ["${LISTEN:-127.0.0.1:8000}:8000"]
    networks: [front, back]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    init: true
    stop_grace_period: 15s
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: tablee
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql/data]
    networks: [back]
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=tablee"]
      interval: 5s
    restart: unless-stopped

  redis: # It holds nothing that matters, and only the app can reach it.
    image: redis:7-alpine
    command: ["redis-server", "--save", ""]
    networks: [back]
    restart: unless-stopped

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:-localhost}
      WORKERS: ${WORKERS:-2}
    command:
      - sh
      - -c
      - |
        export UPSTREAMS="$$(for n in $$(seq "$$WORKERS"); do printf 'app:%s ' $$((8000 + n)); done)"
        exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, caddy:/data]
    networks:
      edge: {}
      front: { ipv4_address: 172.29.87.10 }
    depends_on: [app]
    restart: unless-stopped

networks:
  edge: # Without IPv6 here, Docker relays IPv6 visitors itself, and all come from its own address.
    enable_ipv6: true
    ipam:
      config: [{ subnet: "fd7a:b1ee:87::/64" }]
  front:
    ipam:
      config: [{ subnet: 172.29.87.0/24, ip_range: 172.29.87.128/25 }]
  back:
    internal: true

volumes:
  postgres:
  caddy:
