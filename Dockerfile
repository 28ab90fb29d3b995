ARG BASE=python:3.13-slim
FROM ${BASE}

COPY . /usr/src/fusefuda
RUN python3 -m venv /opt/fusefuda \
    && /opt/fusefuda/bin/pip install --no-cache-dir "/usr/src/fusefuda[postgresql]" \
    && useradd --system --uid 970 --home-dir /var/lib/fusefuda fusefuda \
    && install -d -o fusefuda -m 700 /var/lib/fusefuda

# With this, every command finds the volume as its data folder.
ENV PATH=/opt/fusefuda/bin:$PATH XDG_DATA_HOME=/var/lib
USER 970
VOLUME /var/lib/fusefuda
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python3", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["fusefuda", "serve", "--host", "0.0.0.0"]
