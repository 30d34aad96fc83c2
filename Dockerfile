FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/tablee \
 && /opt/tablee/bin/pip install --no-cache-dir --constraint /src/constraints.txt '/src[cluster]' \
 && /opt/tablee/bin/pip uninstall --yes pip

FROM python:3.13-slim
COPY --from=build /opt/tablee /opt/tablee
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
ENV container=oci PATH=/opt/tablee/bin:$PATH TABLEE_DATABASE_URL=sqlite:////data/tablee.db
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
  CMD ["python", "-c", "import os, urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz'.replace('8000', os.environ.get('PORT', '8000')), timeout=7)"]
CMD ["tablee", "serve", "--host", "0.0.0.0"]
