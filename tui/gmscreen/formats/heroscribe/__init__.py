"""HeroScribe's quest XML, in and out."""

from gmscreen.formats.heroscribe.writing import quest_xml, scene_xml

__all__ = ["quest_xml", "scene_xml"]
