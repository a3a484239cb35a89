package registry

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/hookhost/hookhost/internal/text/fault"
)

// maxManifests is how many are read for one source, with those that an index leads to.
const maxManifests = 32

// fetchLayers returns the manifest that a repository's tag or digest names, and its layers.
// For an index, those are the layers of the first manifest in it that has a module or a bundle.
func fetchLayers(ctx context.Context, repo *remote.Repository) (oci.Descriptor, []oci.Descriptor, error) {
	var top oci.Descriptor
	queue := []string{repo.Reference.Reference}
	for i := 0; i < min(len(queue), maxManifests); i++ {
		described, encoded, err := oras.FetchBytes(ctx, repo, queue[i], oras.DefaultFetchBytesOptions)
		if err != nil {
			return top, nil, err
		}
		if i == 0 {
			top = described
		}
		var manifest struct {
			Layers    []oci.Descriptor `json:"layers"`
			Manifests []oci.Descriptor `json:"manifests"`
		}
		_ = json.Unmarshal(encoded, &manifest) // what isn't a manifest has no layers
		if slices.ContainsFunc(manifest.Layers, isModule) || slices.ContainsFunc(manifest.Layers, isBundle) {
			return top, manifest.Layers, nil
		}
		queue = append(queue, wasmFirst(manifest.Manifests)...)
	}
	return top, nil, nil
}

// wasmFirst returns the digests of an index's entries, beginning with those that say they are Wasm.
func wasmFirst(entries []oci.Descriptor) []string {
	var wasm, others []string
	for _, entry := range entries {
		if entry.Platform != nil && entry.Platform.Architecture == "wasm" {
			wasm = append(wasm, entry.Digest.String())
		} else {
			others = append(others, entry.Digest.String())
		}
	}
	return append(wasm, others...)
}

// isModule also takes the types of older tools, which end in "+wasm".
func isModule(layer oci.Descriptor) bool { return strings.HasSuffix(layer.MediaType, "wasm") }

func isBundle(layer oci.Descriptor) bool { return layer.MediaType == bundleLayerType }

func findLayer(layers []oci.Descriptor, wanted Wanted) (oci.Descriptor, error) {
	isPinned := func(layer oci.Descriptor) bool { return layer.Digest.String() == "sha256:"+wanted.SHA256 }
	if at := slices.IndexFunc(layers, isPinned); at >= 0 {
		return layers[at], nil
	}
	bundleAt := slices.IndexFunc(layers, isBundle)
	moduleAt := slices.IndexFunc(layers, isModule)
	switch {
	case wanted.IsBundle && bundleAt >= 0:
		return layers[bundleAt], nil
	case wanted.IsBundle:
		return oci.Descriptor{}, fault.New("it is not a bundle", "publish it with `hookhost bundle push`")
	case bundleAt >= 0:
		return oci.Descriptor{}, fault.New("it is a bundle", "list it under `extends` in hookhost.toml")
	case moduleAt < 0:
		const cause = "it has no layer of type " + moduleLayerType
		return oci.Descriptor{}, fault.New(cause, "publish it with `hookhost plugin push`")
	}
	return layers[moduleAt], nil
}
