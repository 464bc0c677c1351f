# Back up: docker compose exec -T blackjack blackjack backup - > FILE
# Restore: docker compose exec -T blackjack blackjack restore - --yes < FILE
services:
  blackjack:
    build: .
    ports:
      - "8000:8000"
    environment:
      BLACKJACK_REDIS_URL: redis://redis:6379/0
      BLACKJACK_PUBLIC_URL: ${BLACKJACK_PUBLIC_URL:-}
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - tables:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
    restart: unless-stopped

volumes:
  tables:
