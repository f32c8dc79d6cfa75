#!/usr/bin/env bash
# Serves JupyterLab on port 4300 with a few notebooks and data files.
set -euo pipefail

home="${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/jupyterlab"
if [ ! -x "$home/venv/bin/jupyter-lab" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install -q --prefer-binary jupyterlab==4.7.0
fi

rm -rf "$home/data"
mkdir -p "$home"/data/{files/figures,config/labconfig} "$home/venv/share/jupyter/lab/settings"
echo '{"disabledExtensions":{"@jupyterlab/apputils-extension:announcements":true}}' > "$home/data/config/labconfig/page_config.json"
cd "$home/data/files"
printf 'region,revenue\nNorth,1200\nSouth,950\n' > sales.csv
printf '# Notes\n\nAsk finance about the March figures.\n' > notes.md
printf 'def clean(rows):\n    return [row for row in rows if row]\n' > clean.py
"$home/venv/bin/python" - <<'EOF'
import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
for name in ("churn", "forecast"):
    cells = [new_markdown_cell(f"# {name.title()} analysis"), new_code_cell("revenue = [1200, 950]"), new_code_cell("sum(revenue)")]
    nbformat.write(new_notebook(cells=cells, metadata=kernel), f"{name}.ipynb")
EOF

export JUPYTER_CONFIG_DIR="$home/data/config" JUPYTER_DATA_DIR="$home/data/share" IPYTHONDIR="$home/data/ipython" PATH="$home/venv/bin:$PATH"
exec jupyter-lab --allow-root --no-browser --ip 127.0.0.1 --port 4300 --ServerApp.port_retries=0 \
  --IdentityProvider.token=demo-token --ServerApp.terminals_enabled=False --KernelManager.transport=ipc \
  --KernelManager.ip="$home/data/kernel" --LabApp.expose_app_in_browser=True --LabApp.extension_manager=readonly \
  --LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate
