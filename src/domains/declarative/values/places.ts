// Faker draws each part of an address by itself. These rows keep the parts of one place together.

export interface Place {
  city: string;
  state: string;
  stateCode: string;
  /** The first three digits of its zip codes. */
  zip: string;
}

export const PLACES: readonly Place[] = `Phoenix,Arizona,AZ,850 Tucson,Arizona,AZ,857
  Los_Angeles,California,CA,900 San_Diego,California,CA,921 Sacramento,California,CA,958
  Denver,Colorado,CO,802 Hartford,Connecticut,CT,061 Miami,Florida,FL,331 Tampa,Florida,FL,336
  Atlanta,Georgia,GA,303 Honolulu,Hawaii,HI,968 Boise,Idaho,ID,837 Chicago,Illinois,IL,606
  Des_Moines,Iowa,IA,503 Wichita,Kansas,KS,672 Louisville,Kentucky,KY,402 New_Orleans,Louisiana,LA,701
  Baltimore,Maryland,MD,212 Boston,Massachusetts,MA,021 Detroit,Michigan,MI,482
  Minneapolis,Minnesota,MN,554 Omaha,Nebraska,NE,681 Reno,Nevada,NV,895 Newark,New_Jersey,NJ,071
  Albuquerque,New_Mexico,NM,871 Buffalo,New_York,NY,142 Charlotte,North_Carolina,NC,282
  Cleveland,Ohio,OH,441 Pittsburgh,Pennsylvania,PA,152 Providence,Rhode_Island,RI,029
  Nashville,Tennessee,TN,372 Memphis,Tennessee,TN,381 Austin,Texas,TX,787 Dallas,Texas,TX,752
  Houston,Texas,TX,770 Salt_Lake_City,Utah,UT,841 Richmond,Virginia,VA,232 Seattle,Washington,WA,981
  Spokane,Washington,WA,992 Milwaukee,Wisconsin,WI,532`
  .split(/\s+/)
  .map((row) => {
    const [city = "", state = "", stateCode = "", zip = ""] = row.replaceAll("_", " ").split(",");
    return { city, state, stateCode, zip };
  });
