# Build it from the top of the repository: docker build --file deploy/Dockerfile .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/stateside \
    && /opt/stateside/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgresql]"

FROM python:3.11-slim
COPY --from=build /opt/stateside /opt/stateside
RUN useradd --system stateside && install --directory --mode 700 --owner stateside /data
USER stateside
ENV PATH=/opt/stateside/bin:$PATH STATESIDE_DATA_DIR=/data STATESIDE_HOST=0.0.0.0 PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["stateside"]
CMD ["serve"]
