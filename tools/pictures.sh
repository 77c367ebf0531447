#!/usr/bin/env bash
# Redraws the manual's pictures from the demo. It needs AUXO_CHROMIUM, and the packages that `npm ci` installs.
set -euo pipefail
cd "$(dirname "$0")/.."

demo=$(mktemp -d)
trap 'rm -r "$demo"' EXIT
go build -o "$demo/auxo" ./cmd/auxo
"$demo/auxo" demo --figures png --quiet -o "$demo"

mkdir -p docs/pictures
while read -r picture figure; do
  cp "$demo/$figure.png" "docs/pictures/$picture.png"
done << 'FIGURES'
plate figures/plate
bands figures/bands
replicates figures/replicates
checkerboard dose/figures/checkerboard_1
synergy synergy/figures/checkerboard_1
phases phases/figures/phases
lysis lysis/figures/phases
virulence virulence/figures/virulence
reporter reporter/figures/level_mid
monod nutrient/figures/monod
hits screen/figures/hits
calibration calibration/figures/calibration
clusters figures/cluster_curves
map figures/latent_map
confusion classify/figures/confusion
predictions predict/figures/predictions
simulation community/figures/trajectories
forecasts forecast/figures/forecasts
network network/figures/network
ranking ranking/figures/ranking
parameters infer/figures/parameters
pangenome pangenome/figures/pangenome
genome genome/figures/predicted_observed
findings genome/figures/findings_1
manhattan genome/figures/manhattan_1
curve-findings genome_curves/figures/findings_2
mic resistance/figures/mic
neighbourhood resistance/figures/neighbourhood_1
FIGURES

node tools/screenshots.js "$demo/report.html" docs/pictures
AUXO_PROGRAM=$demo/auxo node tools/tutorial.js docs/pictures
