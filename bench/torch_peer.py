"""The autoencoders in PyTorch, layer for layer and name for name as Auxo builds them."""

from collections.abc import Iterable

from torch import Tensor, nn
from torch.nn import functional as F

SLOPE = 0.01


def through(layers: Iterable[nn.Module], x: Tensor) -> Tensor:
    for layer in layers:
        x = F.leaky_relu(layer(x), SLOPE)
    return x


class Causal(nn.Conv1d):
    """A convolution of three taps that sees only the past."""

    def __init__(self, inputs: int, outputs: int, dilation: int) -> None:
        super().__init__(inputs, outputs, 3, dilation=dilation, padding=2 * dilation)

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x)[:, :, : x.shape[2]]


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, dilation: int) -> None:
        super().__init__()
        self.first, self.second = Causal(inputs, outputs, dilation), Causal(outputs, outputs, dilation)
        self.skip = nn.Conv1d(inputs, outputs, 1) if inputs != outputs else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return through([self.first, self.second], x) + self.skip(x)


class CausalAutoencoder(nn.Module):
    """The paper's network. Curves are (batch, channels, points), and come back as (batch, points * channels)."""

    def __init__(self, points: int, inputs: int, dim: int, channels: int, depth: int) -> None:
        super().__init__()
        self.block = nn.ModuleList(Block(channels if i else inputs, channels, 2**i) for i in range(depth + 1))
        self.latent = nn.Linear(channels, dim)
        self.decoder = nn.ModuleList(nn.Linear(a, b) for a, b in [(dim, 30), (30, 50), (50, 75)])
        self.output = nn.Linear(75, points * inputs)

    def encode(self, x: Tensor) -> Tensor:
        for block in self.block:
            x = block(x)
        return self.latent(x.max(dim=2).values)

    def decode(self, z: Tensor) -> Tensor:
        return self.output(through(self.decoder, z))

    def forward(self, x: Tensor) -> Tensor:
        return self.decode(self.encode(x))


class VariationalAutoencoder(nn.Module):
    """The paper's VAE outside training, where the code is the mean."""

    def __init__(self, points: int, inputs: int, dim: int, channels: int, depth: int) -> None:
        super().__init__()
        self.encoder = nn.ModuleList(nn.Conv1d(channels if i else inputs, channels, 3, padding=1) for i in range(depth))
        self.head = nn.ModuleList([nn.Linear(points * channels, 32)])
        self.latent = nn.Linear(32, dim)
        self.tail = nn.ModuleList([nn.Linear(dim, 32), nn.Linear(32, points * channels)])
        self.decoder = nn.ModuleList(nn.Conv1d(channels, channels, 3, padding=1) for _ in range(depth - 1))
        self.output = nn.Conv1d(channels, inputs, 3, padding=1)

    def encode(self, x: Tensor) -> Tensor:
        return self.latent(through(self.head, through(self.encoder, x).mT.flatten(1)))

    def decode(self, z: Tensor) -> Tensor:
        h = through(self.tail, z).unflatten(1, (-1, self.output.in_channels)).mT
        return self.output(through(self.decoder, h)).mT.flatten(1)
