# Compiles the project, and installs it with its dependencies into /opt/freecell.
FROM python:3.11-bookworm AS build
WORKDIR /src
COPY requirements requirements
RUN pip install --no-cache-dir --constraint requirements/pins.txt --requirement requirements/build.txt
COPY pyproject.toml setup.py README.md ./
COPY freecell freecell
COPY worker worker
COPY service service
RUN pip wheel --no-cache-dir --no-build-isolation --no-deps --wheel-dir dist . \
    && python -m venv /opt/freecell \
    && /opt/freecell/bin/pip install --no-cache-dir --constraint requirements/pins.txt dist/*.whl

# The final image has only that environment, with no compiler.
FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home freecell \
    && install --directory --owner freecell /data
COPY --from=build /opt/freecell /opt/freecell
ENV PATH=/opt/freecell/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    FREECELL_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["freecell-server", "--host", "0.0.0.0"]
