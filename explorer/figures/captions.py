"""The line under a map: its method, what it holds, and how true it is."""

from explorer.core.messages import Message
from explorer.maps.projection import Projection


def map_caption(projection: Projection, contents: Message) -> Message:
    caption = Message("{first} · {second}", first="PCA" if projection.is_linear else "t-SNE", second=contents)
    if projection.kept is None:
        return caption
    return Message("{caption} · keeps {share:.0%} of true neighbours", caption=caption, share=projection.kept)
