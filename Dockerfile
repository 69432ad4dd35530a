FROM python:3.15-slim

ENV PIP_NO_CACHE_DIR=1 PYTHONUNBUFFERED=1 MCC_HOST=0.0.0.0
# A proxy on the host reaches the container from Docker's own network, not from 127.0.0.1.
ENV MCC_TRUSTED_PROXIES=127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
WORKDIR /source
COPY requirements.txt .
RUN pip install --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY templates templates
COPY static static
RUN pip install --no-deps .

WORKDIR /
USER 65534:65534
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.getenv(\"MCC_PORT\") or os.getenv(\"PORT\") or 8000}/healthz', timeout=5)"]
CMD ["mcc-calculator"]
