package registry

import (
	"context"
	"errors"
	"fmt"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/hookhost/hookhost/internal/project/bundle"
	"github.com/hookhost/hookhost/internal/project/signing"
)

const (
	bundleArtifactType = "application/vnd.hookhost.bundle.v1"
	bundleLayerType    = bundleArtifactType + "+json"
)

// getBundle downloads a bundle's two files from a web server, and packs them.
func (c Client) getBundle(ctx context.Context, source string) ([]byte, error) {
	configAddress, lockAddress := bundle.Files(source)
	config, err := c.get(ctx, configAddress)
	if err != nil {
		return nil, err
	}
	var lock []byte
	if lockAddress != "" {
		lock, err = c.get(ctx, lockAddress)
	}
	if err != nil && !errors.Is(err, errNoSuchAddress) {
		return nil, err
	}
	served := bundle.New(config, lock)
	return served.Pack(), served.CheckEncoding(source)
}

// PushBundle publishes a packed bundle, with the modules that travel with it.
func (c Client) PushBundle(ctx context.Context, to Target, packed []byte, modules [][]byte) (Pushed, error) {
	finish := func(ctx context.Context, repo *remote.Repository, own oci.Descriptor) (oci.Descriptor, error) {
		layers := []oci.Descriptor{own}
		for _, module := range modules {
			layer, err := oras.PushBytes(ctx, repo, moduleLayerType, module)
			if err != nil {
				return oci.Descriptor{}, fmt.Errorf("one of its modules: %w", err)
			}
			layers = append(layers, layer)
		}
		return oras.PackManifest(ctx, repo, oras.PackManifestVersion1_1, bundleArtifactType, oras.PackManifestOptions{
			Layers:              layers,
			ManifestAnnotations: map[string]string{oci.AnnotationCreated: epoch},
		})
	}
	return c.publish(ctx, to, artifact{
		bytes:     packed,
		mediaType: bundleLayerType,
		namespace: signing.Bundle,
		finish:    finish,
	})
}
