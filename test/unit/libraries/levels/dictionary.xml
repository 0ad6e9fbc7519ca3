<dictionary>
  <entity name="Crate" class="Actor"><trait name="Breakable"><property name="Health" value="5"/></trait></entity>
  <entity name="Statue" class="Actor"><physics type="static" box="-1 0 -1 1 1 1"/></entity>
  <entity name="Water" class="Actor"><physics type="disabled"/></entity>
  <definition file="parts\fast_door.edef"/>
</dictionary>
