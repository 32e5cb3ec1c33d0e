#!/usr/bin/env bash
# Deploy payrun-engine. Pass --dry-run to print the steps without running them.
set -euo pipefail

DEPLOY_HOST=swarm.juniper.internal
REGISTRY=images.juniper.internal
REGION=us-central1
IMAGE="$REGISTRY/payrun-engine:4.1.8"
export DOCKER_TOKEN='{{ secret.docker_token }}'

MODE="${1:-}"
step() {
  echo "==> $1"
  shift
  if [ "$MODE" = --dry-run ]; then echo "    $*"; else "$@"; fi
}

step 'Sign in to the registry' sh -c 'printenv DOCKER_TOKEN | docker login -u payrun --password-stdin "$0"' "$REGISTRY"
step 'Build and publish' docker buildx build --push --label "region=$REGION" -t "$IMAGE" .
step 'Apply schema changes' yoyo apply --batch
step 'Roll out' docker -H "ssh://$DEPLOY_HOST" service update --image "$IMAGE" payrun-engine
