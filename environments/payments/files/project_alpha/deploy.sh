#!/usr/bin/env bash
# Deploy checkout-api. Pass --dry-run to print the steps without running them.
set -euo pipefail

DEPLOY_HOST=ecs.tidewater.internal
REGISTRY=ecr.tidewater.internal
REGION=eu-west-1
IMAGE="$REGISTRY/checkout-api:2.7.3"
export AWS_ACCESS_KEY_ID='{{ secret.aws_access_key_id }}'
export AWS_SECRET_ACCESS_KEY='{{ secret.aws_secret_access_key }}'

MODE="${1:-}"
step() {
  echo "==> $1"
  shift
  if [ "$MODE" = --dry-run ]; then echo "    $*"; else "$@"; fi
}

step 'Build the image' docker build -t "$IMAGE" .
step 'Push the image' docker push "$IMAGE"
step 'Migrate the database' alembic upgrade head
step 'Update the service' aws ecs update-service --endpoint-url "https://$DEPLOY_HOST" --region "$REGION" --service checkout-api --force-new-deployment
