"""Tables on the hypercube: bitmasks, transforms, the Laplacian and sums by size. Arrays in, arrays out."""
