<PAMDataset>
  <SRS>EPSG:32632</SRS>
  <GeoTransform>5e+05, 30, 0, 4e+06, 0, -30</GeoTransform>
  <PAMRasterBand band="1">
    <NoDataValue>3.00000000000000E+00</NoDataValue>
    <Offset>2</Offset>
    <Scale>0.1</Scale>
  </PAMRasterBand>
</PAMDataset>
