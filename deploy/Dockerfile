# From the repository's root: docker build -f deploy/Dockerfile -t chainlab .
FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY translations /src/translations
COPY model /src/model
COPY presets /src/presets
COPY learning /src/learning
COPY dashboard /src/dashboard
COPY docs /src/docs
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -r /src \
    && useradd --system --uid 10001 --no-create-home chainlab \
    && install --directory --owner chainlab --mode 700 /data

# The physics is compiled for this processor on the first start, and kept in the volume.
ENV NUMBA_CACHE_DIR=/data/compiled HOME=/tmp
USER 10001
VOLUME /data
EXPOSE 5006
HEALTHCHECK --interval=30s --timeout=5s --start-period=120s \
    CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:5006/health')"]
ENTRYPOINT ["chainlab", "serve", "--classroom", "--no-browser", "--data", "/data"]
