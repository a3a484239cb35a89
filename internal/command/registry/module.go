package registry

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/opencontainers/go-digest"
	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/hookhost/hookhost/internal/project/signing"
	"github.com/hookhost/hookhost/internal/text/fault"
	"github.com/hookhost/hookhost/sdk"
)

// epoch stands in for the time of a push, so that the same bytes get the same digest.
const epoch = "1970-01-01T00:00:00Z"

// Push publishes a module.
func (c Client) Push(ctx context.Context, to Target, module []byte, about sdk.Manifest) (Pushed, error) {
	tag := cmp.Or(Tag(to.Source), "latest")
	if !to.Force && strings.HasPrefix(to.Source, ociPrefix) && !isTagOf(tag, about.Version) {
		cause := fmt.Sprintf("the tag %s is not the module's version, %s", tag, about.Version)
		remedy := "push it as " + Unversioned(to.Source) + ":" + tagOf(about.Version) + ", or pass --force"
		return Pushed{}, fault.New(cause, remedy)
	}
	finish := func(ctx context.Context, repo *remote.Repository, layer oci.Descriptor) (oci.Descriptor, error) {
		return packModule(ctx, repo, layer, about)
	}
	return c.publish(ctx, to, artifact{
		bytes:     module,
		mediaType: moduleLayerType,
		namespace: signing.Plugin,
		finish:    finish,
	})
}

// packModule uploads the config that describes a module's layer, and the manifest that lists the two.
func packModule(
	ctx context.Context, repo *remote.Repository, layer oci.Descriptor, about sdk.Manifest,
) (oci.Descriptor, error) {
	layer.Annotations[oci.AnnotationTitle] = about.Name + ".wasm"
	config, err := pushConfig(ctx, repo, layer.Digest)
	if err != nil {
		return oci.Descriptor{}, err
	}
	return oras.PackManifest(ctx, repo, oras.PackManifestVersion1_1, "", oras.PackManifestOptions{
		Layers:           []oci.Descriptor{layer},
		ConfigDescriptor: &config,
		ManifestAnnotations: map[string]string{
			oci.AnnotationCreated:     epoch,
			oci.AnnotationVersion:     about.Version,
			oci.AnnotationDescription: about.Description,
		},
	})
}

func pushConfig(ctx context.Context, repo *remote.Repository, layer digest.Digest) (oci.Descriptor, error) {
	encoded, err := json.Marshal(map[string]any{
		"created":      epoch,
		"architecture": "wasm",
		"os":           "wasip1",
		"layerDigests": []digest.Digest{layer},
	})
	if err != nil {
		return oci.Descriptor{}, err
	}
	return oras.PushBytes(ctx, repo, configType, encoded)
}
