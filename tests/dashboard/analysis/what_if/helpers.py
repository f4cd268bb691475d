"""Making a what-if map, for any driver."""


async def start_map(driver, across, up=None):
    """Each axis is (path, low, high, count)."""
    await driver.show("whatif", "map-job", "map-side")
    for place, axis in enumerate((across, up)):
        await driver.enter("whatif", "choose", axis[0] if axis else "", place)
        for field, value in enumerate(axis[1:] if axis else ()):
            await driver.enter("whatif", "enter", str(value), 3 * place + field)
    await driver.press("whatif", "make")
