#!/usr/bin/env bash
# Serves MLflow on port 4220.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/mlflow
if [ ! -x "$home/venv/bin/mlflow" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --only-binary :all: mlflow==3.18.2
fi
cd "$home"
export PATH=$home/venv/bin:$PATH MLFLOW_DISABLE_TELEMETRY=true DO_NOT_TRACK=true MLFLOW_MODEL_CATALOG_URI='' \
  MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false MLFLOW_TRACKING_URI=sqlite:///mlflow.db

if [ ! -f seeded ]; then
  rm -f mlflow.db
  python - <<'PY'
from mlflow import MlflowClient

client = MlflowClient()
for name in ['churn-prediction', 'fraud-detection', 'demand-forecast']:
    experiment = client.create_experiment(name, f'mlflow-artifacts:/{name}', {'mlflow.experimentKind': 'custom_model_development'})
    for rank, run_name in enumerate(['baseline-logreg', 'random-forest', 'xgboost-shallow', 'xgboost-deep']):
        run = client.create_run(experiment, run_name=run_name, tags={'mlflow.user': 'ines', 'team': 'growth'}).info.run_id
        client.log_param(run, 'max_depth', 2 + 2 * rank)
        client.log_param(run, 'learning_rate', 0.1)
        for step in range(5):
            client.log_metric(run, 'accuracy', 0.7 + 0.03 * rank + 0.01 * step, step=step)
            client.log_metric(run, 'loss', 1 / (1 + rank + step), step=step)
        client.set_terminated(run)
    model = name.split('-')[0] + '-model'
    client.create_registered_model(model, tags={'owner': 'ines'})
    for _ in range(3):
        client.create_model_version(model, f'mlflow-artifacts:/{name}/model', run)
    client.set_registered_model_alias(model, 'champion', '2')
PY
  touch seeded
fi

# With `docker` on its PATH, MLflow asks the daemon at startup to remove old sandbox containers.
PATH=$home/venv/bin
exec mlflow server --backend-store-uri "$MLFLOW_TRACKING_URI" --host 127.0.0.1 --port 4220 --workers 1
