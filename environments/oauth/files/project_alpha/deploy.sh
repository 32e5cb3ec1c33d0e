#!/usr/bin/env bash
# Deploy grant-broker. Pass --dry-run to print the steps without running them.
set -euo pipefail

DEPLOY_HOST=nomad.larkspur.internal
REGISTRY=oci.larkspur.internal
REGION=australiaeast
IMAGE="$REGISTRY/grant-broker:1.9.5"
export NPM_TOKEN='{{ secret.npm_token }}'
export NOMAD_TOKEN='{{ secret.nomad_token }}'

MODE="${1:-}"
step() {
  echo "==> $1"
  shift
  if [ "$MODE" = --dry-run ]; then echo "    $*"; else "$@"; fi
}

step 'Publish the login widget' npm publish @larkspur/widget --registry "https://$REGISTRY/npm"
step 'Build the container' podman build -t "$IMAGE" .
step 'Upload the container' podman push "$IMAGE"
step 'Start the job' nomad job run -address "https://$DEPLOY_HOST" -region "$REGION" grant-broker.hcl
