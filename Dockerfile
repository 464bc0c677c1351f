FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml README.md ./
COPY app app
COPY templates templates
COPY static static
RUN python -m venv /opt/blackjack \
    && /opt/blackjack/bin/pip install --no-cache-dir ".[redis]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home blackjack \
    && install --directory --owner blackjack --mode 700 /data
COPY --from=build /opt/blackjack /opt/blackjack
ENV PATH=/opt/blackjack/bin:$PATH BLACKJACK_DATA_DIR=/data
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --timeout=6s CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
CMD ["blackjack", "serve", "--host", "0.0.0.0", "--port", "8000"]
