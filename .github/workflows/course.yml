name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", bin: .venv/bin }
          - { os: macos-latest, python: "3.13", bin: .venv/bin }
          - { os: windows-latest, python: "3.12", bin: .venv/Scripts }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      BIN: ${{ matrix.bin }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Install the course, with all its extras
        run: |
          python -m venv .venv
          "$BIN/python" -m pip install -e ".[test,lint,site]"
      - name: Install Chromium
        run: |
          "$BIN/python" -m playwright install --with-deps --no-shell chromium
          "$BIN/python" - >> "$GITHUB_ENV" <<'END'
          from playwright.sync_api import sync_playwright
          with sync_playwright() as playwright:
              print(f"CHROMIUM={playwright.chromium.executable_path}")
          END
      - name: Install Colab's version of ipywidgets, apart from the course's
        run: |
          "$BIN/python" -m pip install --no-deps --target .venv/ipywidgets-7 ipywidgets==7.7.1 ipython_genutils
          echo "IPYWIDGETS_7=.venv/ipywidgets-7" >> "$GITHUB_ENV"
      - name: Lint
        if: runner.os == 'Linux'
        run: |
          "$BIN/ruff" check
          "$BIN/mypy"
          "$BIN/lint-imports"
      - name: Test
        run: python start.py test

  publish:
    needs: test
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: pages
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install -e ".[site]"
      - run: python tools/build_site.py site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
