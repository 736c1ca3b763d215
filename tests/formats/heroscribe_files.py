"""Small HeroScribe files: the stairs in room A, and room B beside it."""

DOOR = '<object id="Door" left="5" top="3" rotation="rightward"/>'


def icon(id, left=7, top=3):
    return f'<object id="{id}" left="{left}" top="{top}" rotation="downward"/>'


def two_rooms(path, objects, *notes, region="USA"):
    written = "".join(f"<note>{text}</note>" for text in notes)
    path.write_text(
        f"""<quest name="The Den" region="{region}" version="1.0" width="1" height="1"><board>
        <dark left="10" top="1" width="17" height="19"/>
        <dark left="1" top="5" width="9" height="15"/>
        {icon("Stairway", 2, 2)}{objects}</board>{written}</quest>""",
        encoding="utf-8",
    )
    return path
