"""HeroScribe's quest XML, in and out."""
