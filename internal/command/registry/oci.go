package registry

import (
	"context"
	_ "crypto/sha512" // package digest knows only the hashes that are linked in
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	oci "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/errdef"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/errcode"

	"github.com/hookhost/hookhost/internal/text/fault"
)

// The media types of the CNCF's Wasm OCI artifact layout.
const (
	configType      = "application/vnd.wasm.config.v0+json"
	moduleLayerType = "application/wasm"
)

// signatureAnnotation is the key under which a layer carries the signature of its bytes.
const signatureAnnotation = "io.github.hookhost.signature"

// openRepository prepares to talk to a source's registry, with the user's saved credentials.
func (c Client) openRepository(ctx context.Context, source string) (*remote.Repository, error) {
	name, isOCI := strings.CutPrefix(source, ociPrefix)
	repo, err := remote.NewRepository(name)
	if !isOCI || err != nil {
		return nil, errors.New("write it as oci://REGISTRY/NAME:TAG, in lower case")
	}
	repo.Reference.Reference = repo.Reference.ReferenceOrDefault()

	address := url.URL{Host: repo.Reference.Registry}
	repo.PlainHTTP = isLoopback(address.Hostname()) && !speaksTLS(ctx, address.Host)

	repo.Client = &auth.Client{
		Client:     retryingClient(),
		Cache:      auth.NewCache(),
		Credential: c.credentialFor(repo.Reference),
	}
	return repo, nil
}

// pull downloads a module or a bundle from a registry.
func (c Client) pull(ctx context.Context, source string, wanted Wanted) (Download, error) {
	repo, err := c.openRepository(ctx, source)
	if err != nil {
		return Download{}, err
	}
	manifest, layers, err := fetchLayers(ctx, repo)
	if err != nil {
		return Download{}, withRemedy(err, repo)
	}
	layer, err := findLayer(layers, wanted)
	if err != nil {
		return Download{}, err
	}
	if err := layer.Digest.Validate(); err != nil {
		return Download{}, fmt.Errorf("its layer has the digest %.80q: %w", layer.Digest, err)
	}
	body, err := repo.Fetch(ctx, layer)
	if err != nil {
		return Download{}, withRemedy(err, repo)
	}
	defer body.Close()
	data, err := c.readBody(body, layer.Size)
	if err != nil {
		return Download{}, err
	}
	if !holds(layer, data) {
		return Download{}, errors.New("the registry sent bytes that don't match their own hash")
	}
	return Download{
		Bytes:     data,
		Source:    withDigest(source, manifest.Digest),
		Signature: layer.Annotations[signatureAnnotation],
	}, nil
}

// holds reports whether a layer is these bytes, whichever hash names it.
func holds(layer oci.Descriptor, data []byte) bool {
	return layer.Digest.Validate() == nil && layer.Digest.Algorithm().FromBytes(data) == layer.Digest
}

// withRemedy puts the failures that a user can mend in plain words.
func withRemedy(err error, repo *remote.Repository) error {
	switch {
	case isNotFound(err):
		return fault.New("it is not found in the registry (404)", "check the name and the tag")
	case isAccessRefused(err):
		return fault.New("the registry refuses access (unauthorized)", "run `docker login "+repo.Reference.Registry+"`")
	}
	return err
}

func isNotFound(err error) bool { return errors.Is(err, errdef.ErrNotFound) }

// isAccessRefused reports whether a registry wants credentials that the user lacks,
// or has turned down those that were sent.
func isAccessRefused(err error) bool {
	if response, ok := errors.AsType[*errcode.ErrorResponse](err); ok {
		return response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden
	}
	return errors.Is(err, auth.ErrBasicCredentialNotFound)
}
