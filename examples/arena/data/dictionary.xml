<dictionary>
  <definition file="brute.edef"/>
  <definition file="charger.edef"/>
  <definition file="crate.edef"/>
  <definition file="gunner.edef"/>
</dictionary>
